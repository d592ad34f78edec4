// This program has no main method: its tests call it.

class Account {
  private int balance;

  Account(int opening) {
    balance = opening;
  }

  int getBalance() {
    return balance;
  }

  void deposit(int amount) {
    balance += amount;
  }

  boolean withdraw(int amount) {
    if (amount > balance) {
      System.out.println("Refused: only " + balance + " left");
      return false;
    }
    balance -= amount;
    return true;
  }

  void transfer(Account to, int amount) {
    if (withdraw(amount)) {
      to.deposit(amount);
    }
  }
}

// The first withdrawal is free, and each later one costs 2.
class Savings extends Account {
  private int free = 1;

  Savings() {
    super(0);
  }

  @Override
  boolean withdraw(int amount) {
    int fee = free > 0 ? 0 : 2;
    free--;
    return super.withdraw(amount + fee);
  }
}
