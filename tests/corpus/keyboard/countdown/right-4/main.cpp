#include <iostream>
#include <thread>
#include <chrono>
using namespace std;
using namespace std::chrono;
int main() {
    int n;
    cout << "Start: ";
    cin >> n;
    cout << "Counting down\n";
    thread t([&] {
        while (n > 0) {
            cout << "wait..." << flush;
            auto end = steady_clock::now() + 60ms;
            while (steady_clock::now() < end) this_thread::sleep_for(10ms);
            cout << "\r\033[K" << n-- << endl;
        }
    });
    t.join();
    cout << "Liftoff!" << endl;
}
