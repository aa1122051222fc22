// The links of a red-black tree (Cormen and others, chapter 13).
//
// The root is the left child of a head that holds no value, so the head follows the last element.

namespace std {

struct __branch {
  static constexpr bool is_tree = true;
  __branch *parent, *child[2];
  bool is_red;

  static bool red(const __branch* node) { return node && node->is_red; }

  int side() const { return parent->child[1] == this; }

  // Returns the next node in order if `way` is 1, and the previous one if it is 0.
  __branch* neighbour(int way) {
    __branch* at = child[way];
    if (at) {
      while (at->child[!way])
        at = at->child[!way];
      return at;
    }
    for (at = this; at->parent->child[way] == at;)
      at = at->parent;
    return at->parent;
  }

  void adopt(int way, __branch* node) {
    child[way] = node;
    if (node) node->parent = this;
  }

  // This node goes down towards `way`, and its other child takes its place.
  void rotate(int way) {
    __branch* riser = child[!way];
    parent->adopt(side(), riser);
    adopt(!way, riser->child[way]);
    riser->adopt(way, this);
  }

  // These two are called on the head.
  void attach(__branch* above, int way, __branch* node) {
    node->child[0] = node->child[1] = nullptr;
    node->is_red = true;
    above->adopt(way, node);
    while (node->parent->is_red) {
      __branch *father = node->parent, *grandfather = father->parent;
      way = father->side();
      __branch* uncle = grandfather->child[!way];
      grandfather->is_red = true;
      if (red(uncle)) {
        father->is_red = uncle->is_red = false;
        node = grandfather;
        continue;
      }
      if (node->side() != way) {
        father->rotate(way);
        father = node;
      }
      father->is_red = false;
      grandfather->rotate(!way);
      break;
    }
    child[0]->is_red = false;
  }

  void detach(__branch* node) {
    // The node that leaves its place has at most one child.
    __branch* leaver = node->child[0] && node->child[1] ? node->neighbour(1) : node;
    __branch *heir = leaver->child[!leaver->child[0]], *above = leaver->parent;
    int way = leaver->side();
    bool was_red = leaver->is_red;
    above->adopt(way, heir);
    if (leaver != node) {
      node->parent->adopt(node->side(), leaver);
      leaver->adopt(0, node->child[0]);
      leaver->adopt(1, node->child[1]);
      leaver->is_red = node->is_red;
      if (above == node) above = leaver;
    }
    if (!was_red) restore(above, way);
  }

  // The paths through one child of `above` are a black node short.
  void restore(__branch* above, int way) {
    while (above != this && !red(above->child[way])) {
      __branch* sibling = above->child[!way];
      if (sibling->is_red) {
        sibling->is_red = false;
        above->is_red = true;
        above->rotate(way);
        sibling = above->child[!way];
      }
      if (!red(sibling->child[0]) && !red(sibling->child[1])) {
        sibling->is_red = true;
        way = above->side();
        above = above->parent;
        continue;
      }
      if (!red(sibling->child[!way])) {
        sibling->rotate(!way);
        sibling = sibling->parent;
      }
      sibling->is_red = above->is_red;
      above->is_red = sibling->child[!way]->is_red = false;
      return above->rotate(way);
    }
    if (above->child[way]) above->child[way]->is_red = false;
  }
};

} // namespace std
