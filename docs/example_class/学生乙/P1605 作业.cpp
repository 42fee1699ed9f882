#include <cstdio>

int n, m, t, sx, sy, fx, fy, total, wall[22][22], used[22][22];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

void dfs(int x, int y) {
    if (x == fx && y == fy) { total++; return; }
    for (int i = 0; i < 4; i++) {
        int nx = x + dx[i], ny = y + dy[i];
        if (nx < 1 || nx > n || ny < 1 || ny > m || wall[nx][ny] || used[nx][ny]) continue;
        used[nx][ny] = 1;
        dfs(nx, ny);
        used[nx][ny] = 0;
    }
}

int main() {
    scanf("%d%d%d%d%d%d%d", &n, &m, &t, &sx, &sy, &fx, &fy);
    for (int x, y; t > 0; t--) { scanf("%d%d", &x, &y); wall[x][y] = 1; }
    dfs(sx, sy);
    printf("%d\n", total);
}
