class Main {
    void run(int n, String s, Main m) {
        Scanner input; // error: no class `Scanner`, and library classes
        m = new StringBuilder(); // error: no class `StringBuilder`
        var v = 1; // error: `var`
    }
}
