// league table lab
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

struct Row { std::string team; int won, drawn, lost, goals, diff; };

int points(const Row& r) { return r.won * 3 + r.drawn; }

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cout << "Usage: league <results> <table>\n";
    return 1;
  }
  std::ifstream in(argv[1]);
  if (!in.is_open()) {
    std::cout << "Unable to open file\n";
    return 1;
  }
  std::map<std::string, Row> m;
  std::string line;
  std::getline(in, line);
  int count = 0;
  for (; std::getline(in, line); count++) {
    std::stringstream ss(line);
    std::string home, away;
    int hg = 0, ag = 0;
    char comma;
    std::getline(ss, home, ',');
    std::getline(ss, away, ',');
    ss >> hg >> comma >> ag;

    m[home].team = home;
    m[home].goals += hg;
    m[home].diff += hg - ag;
    m[away].team = away;
    m[away].goals += hg;
    m[away].diff += ag - hg;
    if (hg > ag) { m[home].won++; m[away].lost++; }
    else if (hg < ag) { m[home].lost++; m[away].won++; }
    else { m[home].drawn++; m[away].drawn++; }
  }

  std::vector<Row> v;
  for (auto& kv : m) v.push_back(kv.second);
  // the map is already A-Z
  std::stable_sort(v.begin(), v.end(), [](const Row& a, const Row& b) {
    if (points(a) != points(b)) return points(a) > points(b);
    if (a.diff != b.diff) return a.diff > b.diff;
    return a.goals > b.goals;
  });

  std::ofstream out(argv[2]);
  out << "pos,team,played,won,drawn,lost,diff,points\n";
  int pos = 0;
  for (Row r : v)
    out << ++pos << ',' << r.team << ',' << r.won + r.drawn + r.lost << ',' << r.won << ','
        << r.drawn << ',' << r.lost << ',' << r.diff << ',' << points(r) << '\n';
  std::cout << "Matches: " << count << ", teams: " << v.size() << ", leader: " << (v.empty() ? "none" : v[0].team) << "\n";
}
