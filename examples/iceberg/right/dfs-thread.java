import java.io.*;

class Main {
    static int n, m, year;
    static int[] height, seen;

    // Melts a whole piece. A cell seen this year was ice when the year began.
    static void melt(int cell) {
        seen[cell] = year;
        int loss = visit(cell - m) + visit(cell - 1) + visit(cell + 1) + visit(cell + m);
        height[cell] = Math.max(0, height[cell] - loss);
    }

    // Returns 1 for sea.
    static int visit(int cell) {
        if (seen[cell] == year) return 0;
        if (height[cell] == 0) return 1;
        melt(cell);
        return 0;
    }

    static int solve() {
        for (year = 1; ; year++) {
            int pieces = 0;
            for (int cell = 0; cell < n * m; cell++)
                if (height[cell] > 0 && seen[cell] != year) {
                    melt(cell);
                    pieces++;
                }
            if (pieces != 1) return pieces == 0 ? 0 : year - 1;
        }
    }

    static int next(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));
        n = next(in);
        m = next(in);
        height = new int[n * m];
        seen = new int[n * m];
        for (int cell = 0; cell < n * m; cell++) height[cell] = next(in);
        new Thread(null, () -> System.out.println(solve()), "solver", 1 << 26).start();
    }
}
