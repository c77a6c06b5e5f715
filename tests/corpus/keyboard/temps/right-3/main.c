#include <stdio.h>
#include <wchar.h>
#include <locale.h>
int main(void) {
    double c;
    setlocale(LC_ALL, "C.UTF-8");
    wprintf(L"Temperature in %lcC: ", (wint_t)0xB0);
    wscanf(L"%lf", &c);
    wprintf(L"%.1f °C → %.1f °F\n", c, c * 9 / 5 + 32);
    wprintf(L"%ls\n", c <= 0 ? L"❄ freezing" : L"🌞 above freezing");
    return 0;
}
