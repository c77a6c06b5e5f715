#include <iostream>
#include <fstream>
#include <string>
using namespace std;

struct Club {
    string name;
    int p = 0, w = 0, d = 0, l = 0, scored = 0, gd = 0, pts = 0;
};

Club clubs[400]; // 200 matches x 2
int howMany = 0;

void record(string name, int mine, int theirs)
{
    int i = 0;
    while (i < howMany && clubs[i].name != name) i++;
    if (i == howMany) { clubs[i].name = name; howMany++; }
    clubs[i].p++;
    clubs[i].scored += mine;
    clubs[i].gd += mine - theirs;
    if (mine > theirs) { clubs[i].w++; clubs[i].pts += 3; }
    if (mine == theirs) { clubs[i].d++; clubs[i].pts += 1; }
    if (mine < theirs) clubs[i].l++;
}

bool above(Club a, Club b)
{
    if (a.pts != b.pts) return a.pts > b.pts;
    if (a.gd != b.gd) return a.gd > b.gd;
    if (a.scored != b.scored) return a.scored > b.scored;
    return a.name < b.name;
}

int main(int argc, char* argv[])
{
    if (argc != 3) { cerr << "wrong number of arguments" << endl; return 1; }
    ifstream fin(argv[1]);
    if (fin.fail()) { cerr << "cannot open the results" << endl; return 1; }

    string h, a, hg, ag;
    getline(fin, h);
    int games = 0;
    while (getline(fin, h, ',') && getline(fin, a, ',') && getline(fin, hg, ',') && getline(fin, ag)) {
        record(h, stoi(hg), stoi(ag));
        record(a, stoi(ag), stoi(hg));
        games++;
    }

    ofstream fout(argv[2]);
    fout << "pos,team,played,won,drawn,lost,diff,points" << endl;
    for (int i = 0; i < howMany; i++) {
        int top = i;
        for (int j = i + 1; j < howMany; j++)
            if (above(clubs[j], clubs[top])) top = j;
        Club c = clubs[top];
        clubs[top] = clubs[i];
        clubs[i] = c;
        fout << i + 1 << "," << c.name << "," << c.p << "," << c.w << "," << c.d << "," << c.l << "," << c.gd << "," << c.pts << endl;
    }
    cout << "Matches: " << games << ", teams: " << howMany << ", leader: ";
    if (howMany > 0) cout << clubs[0].name << endl;
    else cout << "none" << endl;
    return 0;
}
