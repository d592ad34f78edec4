public class Factorial {
  static int compute(int n) {
    if (n <= 1) {
      return 1;
    }
    return n * compute(n - 1);
  }

  // The number of zeros at the end of n!, which needs no n! at all.
  static int trailingZeros(int n) {
    int zeros = 0;
    while (n >= 5) {
      n = n / 5;
      zeros += n;
    }
    return zeros;
  }

  public static void main(String[] args) {
    for (int n = 3; n <= 5; n++) {
      System.out.println(n + "! = " + compute(n));
    }
  }
}
