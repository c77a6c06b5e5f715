#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <tuple>
using namespace std;

map<string,int> played, won, drawn, scored, conceded;

void die(const char *why){
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

int main(int argc, char *argv[]){
    if(argc!=3) die("two arguments please");
    FILE *fp = fopen(argv[1], "r");
    if(fp==NULL) die("no such file");

    char buf[200], t1[32], t2[32];
    int g1, g2, n=0;
    while(fgets(buf, sizeof buf, fp)){
        /* header has no numbers so it gets skipped */
        if(sscanf(buf, "%31[^,],%31[^,],%d,%d", t1, t2, &g1, &g2)!=4) continue;
        n++;
        played[t1]++;     played[t2]++;
        scored[t1]+=g1;   scored[t2]+=g2;
        conceded[t1]+=g2; conceded[t2]+=g1;
        if(g1==g2){ drawn[t1]++; drawn[t2]++; }
        else won[g1>g2 ? t1 : t2]++;
    }
    fclose(fp);

    set<tuple<int,int,int,string>> order;
    for(auto it=played.begin(); it!=played.end(); ++it){
        string t=it->first;
        order.insert(make_tuple(-3*won[t]-drawn[t], conceded[t]-scored[t], -scored[t], t));
    }

    fp = fopen(argv[2], "w");
    if(fp==NULL) die("cant write the table");
    fputs("pos,team,played,won,drawn,lost,diff,points\n", fp);
    string best="none";
    int i=1;
    for(auto x : order){
        string t=get<3>(x);
        if(i==1) best=t;
        fprintf(fp, "%d,%s,%d,%d,%d,%d,%d,%d\n", i, t.c_str(), played[t], won[t], drawn[t],
                played[t]-won[t]-drawn[t], -get<1>(x), -get<0>(x));
        i++;
    }
    fclose(fp);
    printf("Matches: %d, teams: %d, leader: %s\n", n, i-1, best.c_str());
    return 0;
}
