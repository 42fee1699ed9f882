#include <stdio.h>
int goal_x, goal_y, routes;
int step_x[4] = {-2, 2, -1, 1}, step_y[4] = {1, 1, 2, 2};
void search(int x, int y) {
    if (x < 0 || x > goal_x || y > goal_y) return;
    if (x == goal_x && y == goal_y) routes++;
    for (int way = 0; way < 4; way++) search(x + step_x[way], y + step_y[way]);
}
int main(void) {
    scanf("%d%d", &goal_x, &goal_y);
    search(0, 0);
    printf("%d\n", routes);
    return 0;
}
