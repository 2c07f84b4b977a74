import java.io.PrintWriter;
import java.util.Scanner;

class Main {
    static int n, m, hour;
    static int[][] board, seen;

    static int melt(int y, int x) {
        if (y < 0 || y >= n || x < 0 || x >= m || seen[y][x] == hour) return 0;
        seen[y][x] = hour;
        if (board[y][x] == 0)
            return melt(y - 1, x) + melt(y, x - 1) + melt(y, x + 1) + melt(y + 1, x);
        board[y][x] = 0;
        return 1;
    }

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in); PrintWriter out = new PrintWriter(System.out)) {
            n = in.nextInt();
            m = in.nextInt();
            board = new int[n][m];
            seen = new int[n][m];
            int left = 0, last = 0;
            for (int[] row : board)
                for (int x = 0; x < m; x++) left += row[x] = in.nextInt();
            while (left > 0) {
                hour++;
                last = left;
                left -= melt(0, 0);
            }
            out.println(hour);
            out.println(last);
        }
    }
}
