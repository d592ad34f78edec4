class Main {
    void run(int n, String s, Main m) {
        run(x -> x, s, m); // error: lambdas
        run((int a, int b) -> a, s, m); // error: lambdas
        run(Main::run, s, m); // error: method references
        n = (int) n; // error: casts
        m = (Main) m; // error: casts
        boolean is = m instanceof Main; // error: `instanceof`
        n = n & 1; // error: bitwise operators (`&`)
        n = n^n; // error: bitwise operators
        n = n >> 1; // error: bitwise operators (`>>`)
        n = ~n; // error: bitwise operators (`~`)
        m = new Main() { }; // error: anonymous classes
        m = new Main<>(); // error: generics
        n = switch (n) { default -> 1; }; // error: `switch`
        java.util.Arrays.sort(null); // error: library classes
    }
}
