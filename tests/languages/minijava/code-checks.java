class Other {
    private int secret;
    final int fixed = 1;
    Other(int n) { }
    void nothing() { }
}

class Main {
    int field = true; // error: expected `int`, found `boolean`
    int twice(int n) { return 2 * n; }

    static void types(int n, String s, int[] a, Other other) {
        n = "one"; // error: expected `int`, found `String`
        n = null; // error: expected `int`, found `null`
        other = new Main(); // error: expected `Other`, found `Main`
        if (n) { } // error: expected `boolean`, found `int`
        while (s) { } // error: expected `boolean`, found `String`
        for (; n; ) { } // error: expected `boolean`
        n = n + true; // error: expected `int`, found `boolean`
        n = s * 2; // error: expected `int`, found `String`
        n = -s; // error: expected `int`
        n -= s; // error: expected `int`
        boolean b = !n; // error: expected `boolean`
        b = b && n; // error: expected `boolean`
        b = s < 1; // error: expected `int`
        b = n == b; // error: `int` cannot be compared with `boolean`
        b = s == "a"; // warning: by their text
        b++; // error: expected `int`
        n = n[0]; // error: expected an array, found `int`
        n = a[b]; // error: expected `int`
        n = s.length; // error: expected an array, found `String`
        a = new int[s]; // error: expected `int`
        int[] mixed = {1, "two"}; // error: expected `int`, found `String`
        for (String each : a) { } // error: expected an array of `String`
        System.out.println(other.nothing()); // error: gives no value
        System.out.println(a); // warning: an address
    }

    static void uses(int n, int[] a, Other other) {
        new Main().twice(); // error: `twice(int)` takes 1 argument, not 0
        new Main().twice(true); // error: expected `int`, found `boolean`
        new Other(); // error: `Other(int)` takes 1 argument, not 0
        new Main(1); // error: no constructor that takes arguments
        twice(1); // error: `twice` is not static
        n = Main.field; // error: `field` is not static
        n = this.field; // error: static code has no `this`
        n = other.secret; // error: `secret` is private to `Other`
        other.fixed = 2; // error: `fixed` is final
        final int once = 1;
        once++; // error: `once` is final
        a.length = 2; // error: only a variable, a field or an array cell
        other = Other; // error: `Other` is a class, not a value
        int n = 2; // error: already a variable named `n`
        n + 1; // error: this is not a statement
    }

    void jumps(int n) {
        if (n == 1) break; // error: `break` must be inside a loop
        if (n == 2) continue; // error: `continue` must be inside a loop
        return n; // error: returns no value
    }

    int results(int n) {
        if (n == 1) return; // error: must return a value of type `int`
        return n;
        n = 2; // error: can never be reached
    }
}
