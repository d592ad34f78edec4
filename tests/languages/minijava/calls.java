class Counter {
    static int made;
    int count;

    Counter() { made++; }
    Counter(int start) { count = start; }
    int add(int n) { count += n; return count; }
    int add(Counter other) { return add(other.count); }
    void show() { System.out.print("count " + count); }
    Counter self() { return this; }
}

class Tools {
    static int twice(int n) { int result = 2 * n; return result; }
    static String echo(String output) { return output; }
    static boolean not(boolean b) { return !b; }
    static int[] swap(int[] a) { return new int[] {a[1], a[0]}; }
    static int corner(int[][] grid) { return grid[1][0]; }
    static String[] pair(String s) { String[] both = new String[2]; both[1] = s; return both; }
    static void print() { System.out.println(new Counter(4)); }
}
