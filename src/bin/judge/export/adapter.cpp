// Added by `judge export`. The checker below is called as testlib's are, and answers with testlib's exit statuses.
// This part runs before it and after it, and translates. It needs glibc, which passes the arguments to constructors.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

namespace judge_adapter {

static const int FAILED = 3;
static int captured[2], real_errors;

#ifdef JUDGE_ADAPTER_KATTIS
static char output_path[4200], message_path[4200];

// From "input answer feedback_folder < output" to "input output answer".
static void rearrange(char **arguments) {
	snprintf(output_path, sizeof output_path, "%s/pupil_output", arguments[3]);
	snprintf(message_path, sizeof message_path, "%s/judgemessage.txt", arguments[3]);
	FILE *output = fopen(output_path, "wb");
	if (!output) _exit(FAILED);
	for (int byte; (byte = getchar()) != EOF;) putc(byte, output);
	if (ferror(output) || fclose(output) != 0) _exit(FAILED);
	arguments[3] = arguments[2];
	arguments[2] = output_path;
}

static void conclude(double share, const char *said) {
	remove(output_path);
	dprintf(open(message_path, O_WRONLY | O_CREAT | O_TRUNC, 0644), "%s", said);
	_exit(share >= 1 ? 42 : 43);
}
#else
static void rearrange(char **) {}

// These judges go by the first words on stderr.
static void conclude(double share, const char *said) {
#ifdef JUDGE_ADAPTER_PARTIAL
	if (share > 0 && share < 1) {
		dprintf(real_errors, "points %g %s\n", share, said);
		_exit(7);
	}
#endif
	dprintf(real_errors, "%s %s\n", share >= 1 ? "ok" : "wrong answer", said);
	_exit(share >= 1 ? 0 : 1);
}
#endif

static bool starts(const char *said, const char *words) {
	return strncmp(said, words, strlen(words)) == 0;
}

// The share of the case that was earned. It is below 0 if the checker itself failed. Words outrank the status.
static double share_of(int status, const char *said) {
	double number = 0;
	if (starts(said, "FAIL")) return -1;
	if (starts(said, "partially correct")) return sscanf(said, "partially correct%*[ (]%lf", &number) == 1 ? number / 100 : 0;
	if (sscanf(said, "points %lf", &number) == 1) return number > 1 ? number / 100 : number;
	if (status == 1 || status == 2 || status == 4 || status == 7 || status == 8) return 0;
	if (starts(said, "wrong answer") || starts(said, "wrong output format") || starts(said, "unexpected eof")) return 0;
	return status == 0 ? 1 : -1;
}

static void after(int status, void *) {
	char said[1024] = {};
	fflush(NULL);
	if (read(captured[0], said, sizeof said - 1) < 0) said[0] = 0;
	double share = share_of(status & 255, said + strspn(said, " \t\r\n"));
	if (share < 0) {
		// On stdout, since Hydro takes any words on stderr for a wrong answer.
		dprintf(1, "%s", said);
		_exit(FAILED);
	}
	conclude(share, said);
}

__attribute__((constructor(101))) static void before(int count, char **arguments) {
	if (count < 4 || pipe2(captured, O_NONBLOCK) != 0) _exit(FAILED);
	rearrange(arguments);
	real_errors = dup(2);
	dup2(captured[1], 2);
	on_exit(after, NULL);
}

}

