// Shows the groups side by side, a page at a time.

const groupsOnPage = 100;

// showGroups takes null to show none. It starts on the winner's page.
function showGroups(result, open, wantedPage) {
  $("groups").hidden = !result;
  if (!result) return;
  const {groups, clock} = result, lastPage = Math.floor((groups.length - 1) / groupsOnPage);
  const winner = groups.findIndex((group) => group.position && same(group.position, result.position));
  const page = Math.max(0, Math.min(wantedPage ?? Math.floor(winner / groupsOnPage), lastPage));
  const first = page * groupsOnPage, shown = groups.slice(first, first + groupsOnPage);

  $("groups-title").textContent = "The longest push of each group" + (lastPage > 0 ? `: ${counted(first + 1)} to ${counted(first + shown.length)} of ${counted(groups.length)}` : "");
  const bars = shown.map((group, at) => ({
    at, name: groupLabel(group.group), size: group.duration && approximate(group.duration),
    kind: group.duration ? barKind(group, result) : "break", caption: group.duration?.digits ?? "",
  }));
  drawChart($("groups-chart"), bars, bars.length, {ends: [bars[0].name, bars.at(-1).name], onPick: (i) => open(shown[i].group)});

  fillTable($("groups-table"), [Object.keys(result.group).join(", "), "button", "duration", "line", "pushes", ...result.breaks ? ["breaks"] : []], shown.map((group) => [
    button(groupLabel(group.group), () => open(group.group), {className: "link", title: "Open this group"}),
    ...group.duration ? [label(group.button), durationLabel(group.duration, clock), counted(group.line)] : ["", "only breaks", ""],
    counted(group.count), ...result.breaks ? [counted(group.breaks ?? 0)] : [],
  ]));
  $("groups-pages").hidden = lastPage === 0;
  for (const [id, other] of [["earlier-groups", page - 1], ["later-groups", page + 1]]) {
    setInactive($(id), other < 0 || other > lastPage);
    $(id).onclick = () => showGroups(result, open, other);
  }
}
