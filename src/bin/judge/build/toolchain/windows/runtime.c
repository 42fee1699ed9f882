/* Linked into each C and C++ program on Windows, so that it behaves as it would on a judge. */

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0501
#define WIN32_LEAN_AND_MEAN
#include <signal.h>
#include <stdio.h>
#include <windows.h>

#define FATAL_EXIT 0x40000015

/* The usual handlers need more stack than is left, and the program can then end with status 0. */
static LONG CALLBACK end_on_overflow(EXCEPTION_POINTERS *exception) {
	if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW)
		TerminateProcess(GetCurrentProcess(), EXCEPTION_STACK_OVERFLOW);
	return EXCEPTION_CONTINUE_SEARCH;
}

/* Otherwise abort() looks like `return 3`. */
static void end_on_abort(int number) {
	TerminateProcess(GetCurrentProcess(), FATAL_EXIT);
}

/* `signal` is looked up in the DLL, since a program may have a global variable of that name. */
static void catch_abort(const char *library) {
	typedef void *(__cdecl *Signal)(int, void (*)(int));
	HMODULE module = GetModuleHandleA(library);
	if (module)
		((Signal) GetProcAddress(module, "signal"))(SIGABRT, end_on_abort);
}

/* The priority puts this before the program's own constructors. */
__attribute__((constructor(101))) static void prepare(void) {
	AddVectoredExceptionHandler(1, end_on_overflow);
	catch_abort("msvcrt.dll");
	catch_abort("ucrtbase.dll");
}

/* A judge knows no `pause`, `cls` or `chcp`, so there they neither wait nor print. */
int __wrap_system(const char *command) {
	return 0;
}

/* The source was compiled as UTF-8, but the C library would read a file's name in the code page. */
static const wchar_t *widened(const char *text, wchar_t room[MAX_PATH]) {
	return MultiByteToWideChar(CP_UTF8, 0, text, -1, room, MAX_PATH) ? room : L"";
}

FILE *__wrap_fopen(const char *name, const char *mode) {
	wchar_t name_room[MAX_PATH], mode_room[MAX_PATH];
	return _wfopen(widened(name, name_room), widened(mode, mode_room));
}

FILE *__wrap_freopen(const char *name, const char *mode, FILE *stream) {
	wchar_t name_room[MAX_PATH], mode_room[MAX_PATH];
	return _wfreopen(widened(name, name_room), widened(mode, mode_room), stream);
}
