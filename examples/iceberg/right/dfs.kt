import java.io.StreamTokenizer

fun main() {
    val tokens = StreamTokenizer(System.`in`.bufferedReader())
    fun next(): Int {
        tokens.nextToken()
        return tokens.nval.toInt()
    }

    val n = next()
    val m = next()
    val height = IntArray(n * m) { next() }
    val seen = IntArray(n * m)
    val steps = intArrayOf(-m, -1, 1, m)
    var year = 0
    fun reach(cell: Int): Int {
        if (height[cell] == 0 || seen[cell] == year) return 0
        seen[cell] = year
        return 1 + steps.sumOf { reach(cell + it) }
    }

    var ice = height.indices.filter { height[it] > 0 }
    do {
        year++
        val losses = ice.map { cell -> steps.count { height[cell + it] == 0 } }
        ice.forEachIndexed { i, cell -> height[cell] = maxOf(0, height[cell] - losses[i]) }
        ice = ice.filter { height[it] > 0 }
    } while (ice.isNotEmpty() && reach(ice[0]) == ice.size)
    println(if (ice.isEmpty()) 0 else year)
}
