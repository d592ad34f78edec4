class Main {
    void run(int n, String s, Main m) {
        switch (n) { default: n = 1; } // error: `switch`
        try { n = 1; } // error: exceptions (`try`)
        throw new Error(); // error: exceptions (`throw`)
        assert n > 0; // error: `assert`
        outer: while (true) { } // error: labels
        class Local { } // error: local classes
        char c; // error: the type `char`
        long big = 1; // error: the type `long`
        List<String> names; // error: generics
        System.out.printf("%d", n); // error: `System.out.printf`
        n <<= 1; // error: bitwise operators
        n = n = 1; // error: an assignment (`=`) inside an expression
    }
}
