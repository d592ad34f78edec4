public class Main {
    static String grade(int score) {
        if (score >= 90) return "A";
        else if (score >= 80) return "B";
        else if (score >= 70) {
            return "C";
        } else return "F";
    }

    static int firstSquareAbove(int n) {
        for (int i = 0; ; i = i + 1) {
            while (true) {
                if (i * i > n) return i;
                break;
            }
        }
    }

    static void countDown(int n) {
        while (n > 0) {
            if (n == 2) return;
            System.out.println(n);
            n--;
        }
        System.out.println("never");
    }

    public static void main(String[] args) {
        for (int score = 95; score > 60; score -= 10) System.out.println(grade(score));
        System.out.println(firstSquareAbove(50));
        countDown(4);
        int x;
        if (args.length == 0) x = 1; else x = 2;
        if (x == 1)
            if (x == 2) System.out.println("inner");
            else System.out.println("the else belongs to the inner if");
        for (int i = 0, j = 6; i < j; i++, j--) {
            if (i == 1) continue;
            System.out.println(i + ":" + j);
        }
        for (int i = 1; i <= 3; ++i) {
            for (int j = 1; j <= 3; j++) {
                if (j > i) break;
                System.out.print("*");
            }
            System.out.println();
        }
        int k;
        for (k = 0; k < 4; k++);
        do { k += 10; } while (k < 0);
        do k--; while (k > 11);
        { int hidden = k; System.out.println(hidden); }
        { boolean hidden = false; System.out.println(hidden); }
    }
}
