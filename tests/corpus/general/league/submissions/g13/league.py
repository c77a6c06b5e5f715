# League table
# not sure if we are allowed sort() so i did bubble sort
import sys

wins={}
draws={}
losses={}
gf={}
ga={}

def pts(n):
	return wins[n]+wins[n]+wins[n]+draws[n]

def wrongWayRound(a,b):
	if pts(a)!=pts(b):
		return pts(a)<pts(b)
	elif gf[a]-ga[a]!=gf[b]-ga[b]:
		return gf[a]-ga[a]<gf[b]-ga[b]
	elif gf[a]!=gf[b]:
		return gf[a]<gf[b]
	else:
		return a>b

def result(n,x,y):
	if n not in wins:
		wins[n]=draws[n]=losses[n]=gf[n]=ga[n]=0
	gf[n]+=x
	ga[n]+=y
	if x>y: wins[n]+=1
	if x==y: draws[n]+=1
	if x<y: losses[n]+=1

args=sys.argv[1:]
if len(args)!=2:
	print("need 2 arguments",file=sys.stderr)
	quit(1)
try:
	stuff=open(args[0]).read().split("\n")[1:-1]
except IOError:
	print("cant read "+args[0],file=sys.stderr)
	quit(1)

for s in stuff:
	c=s.split(",")
	result(c[0],int(c[2]),int(c[3]))
	result(c[1],int(c[3]),int(c[2]))

L=list(wins.keys())
for i in range(len(L)):
	for j in range(len(L)-1-i):
		if wrongWayRound(L[j],L[j+1]):
			L[j],L[j+1]=L[j+1],L[j]
#print(L)
o=open(args[1],"w")
o.write("pos,team,played,won,drawn,lost,diff,points\n")
for n in L:
	o.write("%s,%s,%s,%s,%s,%s,%s,%s\n"%(L.index(n)+1,n,wins[n]+draws[n]+losses[n],wins[n],draws[n],losses[n],gf[n]-ga[n],pts(n)))
o.close()
print("Matches: %s, teams: %s, leader: %s"%(len(stuff),len(L),L[0] if len(L)>0 else "none"))
