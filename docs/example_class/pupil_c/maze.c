#include <stdio.h>

int main(void) {
    printf("1\n")；
}
