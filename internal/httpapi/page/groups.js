// This file shows the groups side by side, a page at a time.
// It gives filtersFor, narrowed, showGroups.

const groupsOnPage = 100;
// mostFilters is how many times the API takes except.
const mostFilters = 16;

// filtersFor returns the options that leave only one group's rows.
// No filter names an absent value, so that is what the others leave.
function filtersFor(group, groups) {
  return Object.entries(group).flatMap(([column, value]) => {
    const others = [...new Set(groups.map((other) => other.group[column]))].filter(Boolean);
    if (value !== "" || others.length > mostFilters) {
      return [["where", `${column}=${value}`]];
    }
    return others.map((other) => ["except", `${column}=${other}`]);
  });
}

// narrowed returns the query for one group, with its filters in place of any where on the same columns.
// It reads the group as the whole log was read, since a survey of the group's rows alone could choose otherwise.
function narrowed(given, {group, filters, applied = {}}) {
  const hasWhere = filters.some(([name]) => name === "where");
  const kept = [...given, ...pairsOf(applied)].filter(([name, value]) => {
    const isOnGroupColumn = name === "where" && Object.hasOwn(group, splitPair(value).column);
    return !hasWhere || !isOnGroupColumn;
  });
  const query = new URLSearchParams([...kept, ...filters]);
  query.set("auto", "false");
  return query;
}

// showGroups takes null to show none. It starts on the winner's page.
function showGroups(result, wantedPage) {
  $("groups").hidden = !result;
  if (!result) {
    return;
  }
  const {groups} = result;
  const winner = groups.findIndex((group) => group.position && same(group.position, result.position));
  const lastPage = Math.floor((groups.length - 1) / groupsOnPage);
  const page = Math.max(0, Math.min(wantedPage ?? Math.floor(winner / groupsOnPage), lastPage));
  const first = page * groupsOnPage;
  const shown = groups.slice(first, first + groupsOnPage);

  const range = lastPage > 0 ? `, ${first + 1} to ${first + shown.length}` : "";
  $("groups-title").textContent = `${plural(groups.length, "group")}: the longest push of each group${range}`;
  drawGroups(result, shown);
  listGroups(result, shown, winner - first);
  $("groups-pages").hidden = lastPage === 0;
  for (const [id, other] of [
    ["earlier-groups", page - 1],
    ["later-groups", page + 1],
  ]) {
    setInactive($(id), other < 0 || other > lastPage);
    $(id).onclick = () => showGroups(result, other);
  }
}

function groupedBy(result) {
  return Object.keys(result.group).map(label).join(", ");
}

function drawGroups(result, shown) {
  const bars = shown.map((group, at) => ({
    at,
    name: groupLabel(group.group),
    size: group.duration && approximate(group.duration),
    kind: group.duration ? barKind(group, result) : "break",
    caption: group.duration?.digits ?? "",
  }));
  drawChart($("groups-chart"), bars, bars.length, {
    titles: {x: groupedBy(result), y: "longest " + measureName(result)},
    ends: [bars[0].name, bars.at(-1).name],
    onPick: (i) => openGroup(shown[i].group, result),
  });
}

// listGroups marks the winner's row, if it is among those shown, and scrolls to it.
function listGroups(result, shown, winner) {
  const table = $("groups-table");
  const name = element("span", {className: "id"}, groupedBy(result));
  const header = [name, "button", "duration", "line", "pushes", ...(result.breaks ? ["breaks"] : []), ""];
  const rows = shown.map((group, i) => [
    button(groupLabel(group.group), () => openGroup(group.group, result), {
      className: "link id",
      title: "Open this group",
    }),
    ...(group.duration
      ? [label(group.button), durationLabel(group.duration, result.clock), group.line.digits]
      : ["", "only breaks", ""]),
    group.count.digits,
    ...(result.breaks ? [group.breaks?.digits ?? "0"] : []),
    i === winner ? "← longest" : "",
  ]);
  fillTable(table, header, rows);
  const row = table.tBodies[0].rows[winner];
  if (row) {
    row.ariaCurrent = "true";
  }
  table.parentElement.scrollTop = row ? row.offsetTop - table.parentElement.clientHeight / 2 : 0;
}
