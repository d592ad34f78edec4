class Main {
    void run(int n, String s, Main m) {
        n = 'a' + 1; // error: `char` literals
        n = 1.5; // error: `double`
        n = .5; // error: `double`
        n = 2f; // error: `float`
        n = 1e3; // error: `double`
        n = 10L; // error: `long`
        n = 010; // error: octal
        n = 0xFF; // error: hexadecimal
        n = 1_000; // error: underscores
        s = "\033[0m"; // error: escapes
        s = "\ud83d\ude00"; // error: escapes
    }
}
