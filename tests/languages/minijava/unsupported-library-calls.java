class Main {
    void run(int n, String s) {
        n = Math.max(n, 1); // error: no class `Math`, and library classes
        s = String.valueOf(n); // error: no class `String`
    }
}
