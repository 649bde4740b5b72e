/* A player that guesses the lowest candidate. Its first argument chooses one of the
   dialogues that people write, or a way to misbehave; its second, other rules.
   It never flushes its output. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef MODE
#define MODE "judge"
#endif

static const char *mode = MODE;
static char codes[10000][5];
static int count;

static int is(const char *name) { return strcmp(mode, name) == 0; }

static void score(const char *secret, const char *guess, int *bulls, int *cows) {
    int unmatched[10] = {0};
    *bulls = *cows = 0;
    for (int i = 0; i < 4; i++) secret[i] == guess[i] ? ++*bulls : ++unmatched[secret[i] - '0'];
    for (int i = 0; i < 4; i++) *cows += secret[i] != guess[i] && unmatched[guess[i] - '0']-- > 0;
}

static void list(const char *rules) {
    int mastermind = strcmp(rules, "mastermind") == 0, high = mastermind ? '5' : '9';
    for (char a = *rules ? '0' : '1'; a <= high; a++)
        for (char b = '0'; b <= high; b++)
            for (char c = '0'; c <= high; c++)
                for (char d = '0'; d <= high; d++)
                    if (mastermind || (a != b && a != c && a != d && b != c && b != d && c != d))
                        memcpy(codes[count++], (char[]){a, b, c, d, 0}, 5);
}

/* ask shows a guess and reads the reply. It returns the number of values that it read. */
static int ask(const char *g, int turn, int *b, int *c) {
    char line[64] = "";
    if (is("banner")) return printf("Turn %d: %s. Bulls,cows? ", turn, g), scanf("%d,%d", b, c);
    if (is("question")) return printf("Is it %s? Cows and bulls: ", g), scanf("%d %d", c, b);
    if (is("left")) return printf("%s\n", g), printf("%04d left\n", count), scanf("%d %d", b, c);
    if (is("before")) return turn > 1 && printf("%04d left\n", count), printf("%s\n", g), scanf("%d %d", b, c);
    if (is("prompts")) return printf("My guess: %s\nCows: ", g), scanf("%d", c), printf("Bulls: "), 1 + scanf("%d", b);
    if (is("list")) return printf("[%c, %c, %c, %c]\n", g[0], g[1], g[2], g[3]), scanf("%d %d", b, c);
    if (is("spaced")) return printf("%c %c %c %c\n", g[0], g[1], g[2], g[3]), scanf("%d %d", c, b);
    if (is("among")) return printf("%04d codes; try=%s; 2026\n", count, g), scanf("%1d%1d", b, c);
    if (is("letters")) {
        char word[5] = "";
        for (int i = 0; i < 4; i++) word[i] = "BGKRWY"[g[i] - '0'];
        printf("Guess %s, and then Give marks: ", word);
        if (!fgets(line, sizeof line, stdin)) return 0;
        *b = *c = 0;
        for (char *mark = line; *mark; mark++) *b += *mark == '+', *c += *mark == '-';
        return printf("%s got %s", word, line), 2;
    }
    return printf("%s\n", g), scanf("%d %d", b, c);
}

static void misbehave(void) {
    while (is("loop")) {}
    while (is("flood")) puts("thinking very hard");
    while (is("memory")) {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
    }
    if (is("stray") && fork() == 0) {
        setsid();
        pause();
    }
}

int main(int argc, char **argv) {
    int b, c, b2, c2;
    if (argc > 1) mode = argv[1];
    list(argc > 2 ? argv[2] : "");
    srand(getpid() ^ time(NULL));
    misbehave();
    if (is("banner")) puts("Think of a number, such as 4271.\nI will find it!");
    if (is("length") && scanf("%d %d %d", &b2, &b, &c) != 3) return 1;
    if ((is("list") || is("spaced")) && (printf("Colours and places? "), scanf("%d %d", &b, &c) != 2)) return 1;
    for (int turn = 1; count > 0; turn++) {
        char guess[5];
        strcpy(guess, is("repeats") && turn == 1 ? "0000" : codes[is("banner") || is("question") || is("among") ? rand() % count : 0]);
        if (is("prompts") && count == 1) return printf("Your number is %s.\n", guess), 0;
        if (is("abort") && count == 1 && atoi(guess) % 7 == 0 && atoi(guess) > 9600) abort();
        if (ask(guess, turn, &b, &c) != 2) return 1;
        while (b == 4 && is("length")) {}
        if (b == 4) return 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            score(codes[i], guess, &b2, &c2);
            if (b == b2 && c == c2) memmove(codes[kept++], codes[i], 5);
        }
        count = kept;
    }
    puts("No number fits.");
    return 1;
}
