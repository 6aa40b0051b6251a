// Finds one group's own pushes. The API's filters match 1.1 with 1.10, and no
// absent member at all, so they only narrow the log, and by tells the rest apart.

const mostFilters = 16;

const sameGroup = (a, b) => Object.keys(a).every((column) => a[column] === b[column]);

function isGroupOf(query, group) {
  const by = query.getAll("by").map((column) => column.trim());
  return by.length === Object.keys(group).length && by.every((column) => Object.hasOwn(group, column));
}

// narrowed returns a query that counts all of a group's rows, and as few others as it can.
function narrowed(query, group) {
  const narrow = new URLSearchParams(query);
  for (const [column, value] of Object.entries(group)) {
    const canBeSpelled = value !== "" && value === value.trim() && !value.includes("\ufffd") && !column.includes("=");
    const isOnColumn = (condition) => condition.split("=")[0].trim().toLowerCase() === column.toLowerCase();
    if (!canBeSpelled) continue;
    for (const condition of narrow.getAll("where").filter(isOnColumn)) narrow.delete("where", condition);
    if (narrow.getAll("where").length < mostFilters) narrow.append("where", `${column}=${value}`);
  }
  return narrow;
}

// onlyGroup cuts an answer down to one group.
function onlyGroup(answer, group) {
  const {result} = answer;
  const isOwn = (push) => sameGroup(group, push.group);
  if (!result || result.groups.every(isOwn)) return answer;
  const own = result.groups.find(isOwn);
  if (!own?.duration) return {...answer, result: null, problem: {detail: "This group has no push that can win."}};

  // Without steps, a push's place is known only among the pushes of all the groups.
  const places = result.steps?.flatMap((step, place) => isOwn(step) ? [place] : []);
  const placed = (push) => places ? {...push, position: fromInteger(places.indexOf(approximate(push.position)))} : push;
  const top = [own, ...result.top.filter((push) => isOwn(push) && !same(push.position, own.position))].map(placed);
  const {clock, hasZones, isHold} = result;
  const steps = result.steps?.filter(isOwn);
  return {...answer, result: {...top[0], top, steps, clock, hasZones, isHold, isAmongOthers: true, slots: steps ? own.count : result.count}};
}
