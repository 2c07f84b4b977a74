fun readInts() = readln().trim().split(" ").map { it.toInt() }.toIntArray()

fun sink(board: Array<IntArray>, y: Int, x: Int): Boolean {
    if (y !in board.indices || x !in board[y].indices || board[y][x] == 0) return false
    board[y][x] = 0
    for (dy in -1..1) for (dx in -1..1) sink(board, y + dy, x + dx)
    return true
}

fun main() {
    while (true) {
        val (w, h) = readInts()
        if (w == 0) break
        val board = Array(h) { readInts() }
        println((0 until w * h).count { sink(board, it / w, it % w) })
    }
}
