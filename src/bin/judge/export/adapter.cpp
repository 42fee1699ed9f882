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

static void conclude(bool right, const char *said) {
	remove(output_path);
	dprintf(open(message_path, O_WRONLY | O_CREAT | O_TRUNC, 0644), "%s", said);
	_exit(right ? 42 : 43);
}
#else
static void rearrange(char **) {}

// These judges go by the first words on stderr.
static void conclude(bool right, const char *said) {
	dprintf(real_errors, "%s %s\n", right ? "ok" : "wrong answer", said);
	_exit(right ? 0 : 1);
}
#endif

static void after(int status, void *) {
	char said[1024] = {};
	double points = 0;
	fflush(NULL);
	if (read(captured[0], said, sizeof said - 1) < 0) said[0] = 0;
	bool is_wrong = status == 1 || status == 2 || status == 4 || status == 8;
	if (strncmp(said, "FAIL", 4) == 0 || !(status == 0 || status == 7 || is_wrong)) {
		// On stdout, since Hydro takes any words on stderr for a wrong answer.
		dprintf(1, "%s", said);
		_exit(FAILED);
	}
	conclude(status == 0 || (status == 7 && sscanf(said, " points %lf", &points) == 1 && points == 1), said);
}

__attribute__((constructor(101))) static void before(int count, char **arguments) {
	if (count < 4 || pipe2(captured, O_NONBLOCK) != 0) _exit(FAILED);
	rearrange(arguments);
	real_errors = dup(2);
	dup2(captured[1], 2);
	on_exit(after, NULL);
}

}

