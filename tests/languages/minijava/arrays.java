class Box { int length = 7; int[] items = new int[2]; }

public class Main {
    static void sort(int[] a) {
        for (int i = 0; i < a.length - 1; i++)
            for (int j = 0; j < a.length - 1 - i; j++)
                if (a[j] > a[j + 1]) {
                    int t = a[j]; a[j] = a[j + 1]; a[j + 1] = t;
                }
    }

    static String show(int values[]) {
        String text = "";
        for (int value : values) text += value + " ";
        return text;
    }

    public static void main(String[] args) {
        int[] a = {5, -2, 9, 0,};
        int[] same = a;
        sort(a);
        System.out.println(show(same) + (a == same) + (a == new int[4]));
        System.out.println(new int[0].length + show(new int[] {1, 2}));
        boolean[] flags = new boolean[2];
        String[] words = new String[3];
        Box[] boxes = new Box[2];
        flags[1] = true;
        words[0] = "w";
        words[0] += "x";
        boxes[1] = new Box();
        boxes[1].items[1]++;
        System.out.println(flags[0] + " " + flags[1] + words[0] + words[1] + (boxes[0] == null));
        System.out.println(boxes[1].length + boxes[1].items.length + boxes[1].items[1]);
        boxes[1] = null;
        System.out.println(boxes[1] == null);
        int i = 0;
        a[i++] = i;
        a[i] = i++ * 10;
        System.out.println(show(a));
        int[][] grid = new int[2][3];
        grid[1][2] = 5;
        int[][] jagged = new int[2][];
        jagged[0] = new int[1];
        int[][] given = {{1}, {2, 3}, {}};
        for (int[] row : grid) System.out.println(show(row));
        System.out.println(jagged[0].length + " " + (jagged[1] == null) + given[1][1] + given.length);
        String[] days = {"Mon", null};
        for (final String day : days) System.out.println(day);
    }
}
