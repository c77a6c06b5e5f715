import asyncio, argparse
ap = argparse.ArgumentParser()
ap.add_argument("--brick", default="#")
opts = ap.parse_args()
async def draw(w, h):
    print("Box:")
    for _ in range(h):
        await asyncio.sleep(0.05)
        print(*[opts.brick] * w)
    return w * h
area = asyncio.run(draw(int(input("Width: ")), int(input("Height: "))))
print("Area: ?", end="")
print("\b" + str(area))
