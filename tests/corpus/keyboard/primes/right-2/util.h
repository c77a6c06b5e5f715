int prime(int n);
