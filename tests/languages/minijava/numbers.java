package school.week1;

import java.util.*;

/** Arithmetic wraps at 32 bits, and division truncates. */
public class Main {
    static int gcd(int a, int b) {
        while (b != 0) {
            int t = a % b;
            a = b;
            b = t;
        }
        return a;
    }

    private static boolean loud(String name, boolean value) {
        System.out.print(name + " ");
        return value;
    }

    public static void main(String args[]) {
        int max = 2147483647, min = -2147483648;
        System.out.println(max + 1);
        System.out.println(min - 1);
        System.out.println(-min);
        System.out.println(min / -1);
        System.out.println(min % -1);
        System.out.println(max * max);
        System.out.println(min * min);
        System.out.println(-7 / 2 + " " + 7 / -2 + " " + -7 % 3 + " " + 7 % -3);
        System.out.println(2 + 3 * 4 - (5 - 1) / 2 - -1);
        System.out.println(10 - 3 - 2);
        System.out.println(max > min);
        System.out.println(1 <= 1 == 2 >= 3);
        System.out.println(gcd(84, 36)); // 12
        System.out.println(loud("a", false) && loud("b", true) || !loud("c", false));
        System.out.println(loud("d", true) || loud("e", true));
        int i = 5;
        i += 3; i -= 1; i *= 6; i /= 4; i %= 7;
        System.out.println(i++ + ++i);
        System.out.println(i-- - --i);
        --i;
        i = i++;
        System.out.println(i);
        i += i++ + i;
        System.out.println(i > 5 ? i < 7 ? "six" : "more" : "less");
        max++;
        System.out.println(max);
    }
}
