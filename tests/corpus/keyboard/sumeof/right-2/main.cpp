#include <bits/stdc++.h>
using namespace std;
#define int long long
signed main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cout << "Enter numbers:\n";
    vector<int> v((istream_iterator<int>(cin)), istream_iterator<int>());
    clog << "read " << v.size() << " values\n";
    cout << "Count: " << v.size() << '\n';
    cout << "Sum: " << accumulate(v.begin(), v.end(), 0LL) << '\n';
}
