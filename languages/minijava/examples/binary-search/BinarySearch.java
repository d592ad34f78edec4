public class BinarySearch {
  // The position of a number in a sorted array, or -1 if it is not there.
  static int find(int[] sorted, int wanted) {
    int low = 0;
    int high = sorted.length - 1;
    while (low <= high) {
      int middle = (low + high) / 2;
      if (sorted[middle] == wanted) {
        return middle;
      } else if (sorted[middle] < wanted) {
        low = middle + 1;
      } else {
        high = middle - 2;
      }
    }
    return -1;
  }

  public static void main(String[] args) {
    int[] primes = {2, 3, 5, 7, 11};
    System.out.println("7 is at position " + find(primes, 7));
  }
}
