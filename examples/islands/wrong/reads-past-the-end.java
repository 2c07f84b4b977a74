// Each map gets a new Scanner, and the input that the last one buffered is lost.
import java.util.Scanner;

class Main {
    static boolean[][] land;

    static boolean sink(int y, int x) {
        if (!land[y][x]) return false;
        land[y][x] = false;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) sink(y + dy, x + dx);
        return true;
    }

    public static void main(String[] args) {
        while (true) {
            Scanner in = new Scanner(System.in);
            int w = in.nextInt(), h = in.nextInt();
            if (w == 0) break;
            land = new boolean[h + 2][w + 2];
            for (int y = 1; y <= h; y++)
                for (int x = 1; x <= w; x++) land[y][x] = in.nextInt() == 1;
            int count = 0;
            for (int y = 1; y <= h; y++)
                for (int x = 1; x <= w; x++) if (sink(y, x)) count++;
            System.out.println(count);
        }
    }
}
