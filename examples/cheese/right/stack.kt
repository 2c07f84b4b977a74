fun melt(board: IntArray, m: Int): Int {
    val seen = BooleanArray(board.size)
    val stack = ArrayDeque(listOf(0))
    var melted = 0
    while (stack.isNotEmpty()) {
        val cell = stack.removeLast()
        for (near in intArrayOf(cell - m, cell - 1, cell + 1, cell + m)) {
            if (near !in board.indices || seen[near]) continue
            seen[near] = true
            if (board[near] == 0) stack.addLast(near) else melted++
            board[near] = 0
        }
    }
    return melted
}

fun main() {
    val text = System.`in`.bufferedReader().readText()
    val tokens = text.trim().split(Regex("\\s+")).map { it.toInt() }
    val board = tokens.drop(2).toIntArray()
    val melted = generateSequence { melt(board, tokens[1]) }.takeWhile { it > 0 }.toList()
    println("${melted.size}\n${melted.last()}")
}
