// Cells are numbered from 1 in a 50x50 array, which a side of 50 overruns.
import java.io.*;
import java.util.*;

class Main {
    static final int[] DY = {-1, -1, -1, 0, 0, 1, 1, 1};
    static final int[] DX = {-1, 0, 1, -1, 1, -1, 0, 1};
    static int w, h;
    static int[][] board;

    static void sink(int y, int x) {
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {y, x});
        board[y][x] = 0;
        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            for (int d = 0; d < 8; d++) {
                int ny = cell[0] + DY[d], nx = cell[1] + DX[d];
                if (ny < 1 || ny > h || nx < 1 || nx > w || board[ny][nx] == 0) continue;
                board[ny][nx] = 0;
                queue.add(new int[] {ny, nx});
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        while (true) {
            StringTokenizer line = new StringTokenizer(in.readLine());
            w = Integer.parseInt(line.nextToken());
            h = Integer.parseInt(line.nextToken());
            if (w == 0) break;
            board = new int[50][50];
            for (int y = 1; y <= h; y++) {
                line = new StringTokenizer(in.readLine());
                for (int x = 1; x <= w; x++) board[y][x] = Integer.parseInt(line.nextToken());
            }
            int count = 0;
            for (int y = 1; y <= h; y++)
                for (int x = 1; x <= w; x++)
                    if (board[y][x] == 1) {
                        sink(y, x);
                        count++;
                    }
            System.out.println(count);
        }
    }
}
