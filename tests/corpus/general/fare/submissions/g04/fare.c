#include <stdio.h>
#include <stdlib.h>

#define MAXPRICE 18.0
#define MINFARE 1.0

int getInt(char *msg, int min, int max){
	int n;
	printf("%s", msg);
	while(scanf("%d",&n)==1){
		if(n>=min && n<=max) return n;
		printf("Error, must be between %d and %d\n",min,max);
		printf("%s", msg);
	}
	exit(1);
}

int main(){
	float dist;
	char c;
	int age=getInt("Age: ",0,120);

	printf("Distance in km: ");
	while(scanf("%f",&dist)==1 && !(dist>0 && dist<=80)){
		printf("Error, bad distance\n");
		printf("Distance in km: ");
	}
	printf("River pass (y/n): ");
	while(scanf(" %c",&c)==1 && c!='y' && c!='Y' && c!='n' && c!='N'){
		printf("Error, y or n only\n");
		printf("River pass (y/n): ");
	}
	int haspass = (c=='y');
	int day=getInt("Day (1-7): ",1,7);

	double price=2.40;
	if(dist>5) price=1.50+0.40*dist;
	if(dist>25) price=7.00+0.20*dist;
	if(price>MAXPRICE) price=MAXPRICE;

	int disc=0;
	if(age>=5 && age<=17) disc+=50;
	else if(age>=66) disc+=30;
	if(haspass){
		disc+=20;
		if(day>5) disc+=10;
	}
	else if(day>5) disc+=20;
	if(disc>70) disc=70;
	//printf("disc=%d\n",disc);

	price*=(100-disc)/100.0;
	if(price<MINFARE) price=MINFARE;
	if(age<5) price=0;
	printf("Fare: %.2f\n",price);
	return 0;
}
