class Fail {
    int field;

    static int divide(int n) { return 1 / n; }
    static int remainder(int n) { return 1 % n; }
    static void halve(int n) { n /= n; }
    static int at(int[] a, int i) { return a[i]; }
    static int length(int[] a) { return a.length; }
    static void each(int[] a) { for (int n : a) { } }
    static int[] make(int n) { return new int[n]; }
    static int read(Fail f) { return f.field; }
    static void send(Fail f) { f.spin(); }
    static int unset(boolean b) { int x; if (b) x = 1; return x; }
    static int depth(int n) { if (n == 0) return 0; return 1 + depth(n - 1); }
    void spin() { while (true) { } }
}
