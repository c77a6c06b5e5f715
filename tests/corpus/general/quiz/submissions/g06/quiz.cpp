#include <cstdio>
#include <cstdlib>
#include <ctime>

int between(int lo, int hi) {
	return lo + rand() % (hi - lo + 1);
}

int getLevel() {
	char word[100];
	printf("Choose a level (1 or 2): ");
	while (scanf("%99s", word) == 1) {
		if (word[0] == '1') return 1;
		if (word[0] == '2') return 2;
		printf("Only 1 or 2 will do.\n");
		printf("Choose a level (1 or 2): ");
	}
	exit(1);
}

/* returns 1 for a point */
int ask(int no, int a, int b) {
	for (int left = 3; left > 0; left--) {
		int reply;
		printf("Question %d: %d + %d = ", no, a, b);
		if (scanf("%d", &reply) != 1) exit(1);
		if (reply == a + b) {
			puts("Right!");
			return 1;
		}
		puts("Not quite.");
	}
	printf("The answer is %d.\n", a + b);
	return 0;
}

int main() {
	srand((unsigned) time(NULL));
	int lo = 0, hi = 9, pts = 0;
	if (getLevel() == 2) { lo = 10; hi = 99; }
	for (int n = 0; n < 5; n++)
		pts += ask(n + 1, between(lo, hi), between(lo, hi));
	printf("You scored %d out of 5.\n", pts);
}
