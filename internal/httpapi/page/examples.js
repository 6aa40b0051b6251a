// This file holds logs to try the page with.
// It gives examples.

const examples = {
  Puzzle: {text: "[[1,2],[2,5],[3,9],[1,15]]"},
  "A tie": {text: "[[9,4],[3,8],[7,12],[1,13],[5,15]]"},
  Typing: {
    text:
      "key,direction,time\n" +
      [..."hello", "Key.space", ..."you"]
        .map((key, i) => {
          const time = 1718000000000 + [0, 210, 380, 520, 740, 1020, 2400, 2580, 2790][i];
          return `${key},down,${time}\n${key},up,${time + 80}\n`;
        })
        .join(""),
  },
  Holds: {
    text: "key,press_time,release_time\nShift,0,640\nH,410,505\ni,900,980\nEnter,2400,2510\n",
    options: {hold: "true"},
  },
  "A study": {
    text: "id,key,time\np1,f,100\np1,j,420\np1,f,41000\np1,j,41380\np2,f,50\np2,j,590\np2,f,870\np3,j,10\np3,f,260\n",
    options: {by: "id", max: "30000"},
  },
  "A mistake": {text: "button,time\n1,2\n2,9\n3,5\n1,15\n"},
};
