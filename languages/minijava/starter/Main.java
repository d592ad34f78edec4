public class Main {
  static int twice(int n) {
    return n + n;
  }

  public static void main(String[] args) {
    System.out.println(twice(21));
  }
}
