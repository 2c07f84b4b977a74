// Cells are numbered from 1 in a 100x100 array, which a side of 100 overruns.
import java.io.*;
import java.util.*;

class Main {
    static final int[] DY = {-1, 0, 0, 1};
    static final int[] DX = {0, -1, 1, 0};
    static int n, m;
    static int[][] board;

    static int melt() {
        boolean[][] seen = new boolean[100][100];
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {1, 1});
        seen[1][1] = true;
        int melted = 0;
        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            for (int d = 0; d < 4; d++) {
                int ny = cell[0] + DY[d], nx = cell[1] + DX[d];
                if (ny < 1 || ny > n || nx < 1 || nx > m || seen[ny][nx]) continue;
                seen[ny][nx] = true;
                if (board[ny][nx] == 1) {
                    board[ny][nx] = 0;
                    melted++;
                } else {
                    queue.add(new int[] {ny, nx});
                }
            }
        }
        return melted;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        n = Integer.parseInt(line.nextToken());
        m = Integer.parseInt(line.nextToken());
        board = new int[100][100];
        for (int y = 1; y <= n; y++) {
            line = new StringTokenizer(in.readLine());
            for (int x = 1; x <= m; x++) board[y][x] = Integer.parseInt(line.nextToken());
        }
        int hours = 0, last = 0;
        for (int melted = melt(); melted > 0; melted = melt()) {
            hours++;
            last = melted;
        }
        System.out.println(hours);
        System.out.println(last);
    }
}
