const tokens = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let at = 0;
const take = (count) => tokens.slice(at, (at += count));

function sink(board, start) {
  const stack = [start];
  while (stack.length > 0) {
    const [y, x] = stack.pop();
    if (!board[y]?.[x]) continue;
    board[y][x] = 0;
    for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) stack.push([y + dy, x + dx]);
  }
}

const answers = [];
for (let [w, h] = take(2); w > 0; [w, h] = take(2)) {
  const board = Array.from({ length: h }, () => take(w));
  let count = 0;
  for (let y = 0; y < h; y++) {
    for (let x = 0; x < w; x++) {
      if (board[y][x]) {
        sink(board, [y, x]);
        count++;
      }
    }
  }
  answers.push(count);
}
console.log(answers.join("\n"));
