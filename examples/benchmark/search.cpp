// A search tuned for speed, as a peer: packed states, one flat hash table and no parents.
// cpp_peer.py writes the puzzle in front of it: the types Key and Parts, and the functions pack,
// unpack, is_goal and for_each_move. It prints the least cost: -1 if none, -2 if out of memory.
#include <cstdio>
#include <queue>
#include <vector>

constexpr size_t kMostTableBytes = size_t{4} << 30;

class Seen {
  std::vector<Key> slots = std::vector<Key>(1024);
  size_t used = 0;
  int shift = 54;

  // A slot holds its key plus one, so that zero is free.
  Key& slot(Key key) {
    uint64_t folded = uint64_t(key) ^ uint64_t((unsigned __int128)key >> 64) * 0xC2B2AE3D27D4EB4F;
    size_t at = folded * 0x9E3779B97F4A7C15 >> shift;
    while (slots[at] && slots[at] != key + 1) at = (at + 1) & (slots.size() - 1);
    return slots[at];
  }

 public:
  bool full() const { return slots.size() * sizeof(Key) >= kMostTableBytes; }
  bool has(Key key) { return slot(key); }
  bool add(Key key) {
    Key& place = slot(key);
    if (place) return false;
    place = key + 1;
    if (++used * 2 > slots.size()) {
      std::vector<Key> old(slots.size() * 2);
      old.swap(slots);
      --shift;
      for (Key held : old)
        if (held) slot(held - 1) = held;
    }
    return true;
  }
};

long breadth_first() {
  Seen seen;
  std::vector<Key> layer{pack(kStart)}, next;
  seen.add(layer[0]);
  bool found = is_goal(kStart);
  long depth = 0;
  for (; !found && !layer.empty(); ++depth, layer.swap(next), next.clear())
    for (size_t n = 0; !found && n < layer.size(); ++n) {
      if (seen.full()) return -2;
      for_each_move(unpack(layer[n]), [&](const Parts& after, long) {
        if (Key key = pack(after); seen.add(key)) {
          found |= is_goal(after);
          next.push_back(key);
        }
      });
    }
  return found ? depth : -1;
}

long cheapest_first() {
  Seen settled;
  std::priority_queue<std::pair<long, Key>> queue;  // Costs are negated: the top is the greatest.
  for (queue.push({0, pack(kStart)}); !queue.empty();) {
    long cost = -queue.top().first;
    Key key = queue.top().second;
    queue.pop();
    if (!settled.add(key)) continue;
    if (settled.full()) return -2;
    if (is_goal(unpack(key))) return cost;
    for_each_move(unpack(key), [&](const Parts& after, long price) {
      if (!settled.has(pack(after))) queue.push({-cost - price, pack(after)});
    });
  }
  return -1;
}

int main() { std::printf("%ld", kCountsMoves ? breadth_first() : cheapest_first()); }
