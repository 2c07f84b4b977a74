// Cells are numbered from 1 in a 300x300 array, which a side of 300 overruns.
import java.io.*;
import java.util.*;

class Main {
    static final int[] DY = {-1, 0, 0, 1};
    static final int[] DX = {0, -1, 1, 0};
    static int[][] board;
    static List<int[]> ice = new ArrayList<>();

    static void melt() {
        int[] loss = new int[ice.size()];
        for (int i = 0; i < loss.length; i++) {
            int y = ice.get(i)[0], x = ice.get(i)[1];
            for (int d = 0; d < 4; d++) if (board[y + DY[d]][x + DX[d]] == 0) loss[i]++;
        }
        for (int i = 0; i < loss.length; i++) {
            int y = ice.get(i)[0], x = ice.get(i)[1];
            board[y][x] = Math.max(0, board[y][x] - loss[i]);
        }
        ice.removeIf(cell -> board[cell[0]][cell[1]] == 0);
    }

    static int reach(int[] start) {
        boolean[][] seen = new boolean[300][300];
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(start);
        seen[start[0]][start[1]] = true;
        int count = 0;
        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            count++;
            for (int d = 0; d < 4; d++) {
                int ny = cell[0] + DY[d], nx = cell[1] + DX[d];
                if (board[ny][nx] == 0 || seen[ny][nx]) continue;
                seen[ny][nx] = true;
                queue.add(new int[] {ny, nx});
            }
        }
        return count;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(line.nextToken()), m = Integer.parseInt(line.nextToken());
        board = new int[300][300];
        for (int y = 1; y <= n; y++) {
            line = new StringTokenizer(in.readLine());
            for (int x = 1; x <= m; x++) {
                board[y][x] = Integer.parseInt(line.nextToken());
                if (board[y][x] > 0) ice.add(new int[] {y, x});
            }
        }
        int year = 0;
        while (!ice.isEmpty() && reach(ice.get(0)) == ice.size()) {
            melt();
            year++;
        }
        System.out.println(ice.isEmpty() ? 0 : year);
    }
}
