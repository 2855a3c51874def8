"""The mathematics of each lab: numbers only, with no words and no markup."""
