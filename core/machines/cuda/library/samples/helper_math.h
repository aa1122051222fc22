// The samples' arithmetic on vector types, which works on each component.

// These list f(x), f(y) and so on, for a vector of each length.
#define EACH_2(f, ...) f(x, __VA_ARGS__), f(y, __VA_ARGS__)
#define EACH_3(f, ...) EACH_2(f, __VA_ARGS__), f(z, __VA_ARGS__)
#define EACH_4(f, ...) EACH_3(f, __VA_ARGS__), f(w, __VA_ARGS__)
#define OF_VECTORS(c, op) a.c op b.c
#define OF_VECTOR_AND_NUMBER(c, op) a.c op b
#define OF_NUMBER_AND_VECTOR(c, op) a op b.c
#define OF_ONE(c, f) f(a.c)
#define OF_TWO(c, f) f(a.c, b.c)
#define REPEATED(c, value) value

#define VECTOR_OPERATOR(V, T, EACH, op, assign)                             \
  BOTH V operator op(V a, V b) { return {EACH(OF_VECTORS, op)}; }           \
  BOTH V operator op(V a, T b) { return {EACH(OF_VECTOR_AND_NUMBER, op)}; } \
  BOTH V operator op(T a, V b) { return {EACH(OF_NUMBER_AND_VECTOR, op)}; } \
  BOTH void operator assign(V& a, V b) { a = a op b; }                      \
  BOTH void operator assign(V& a, T b) { a = a op b; }

#define VECTOR_ARITHMETIC(V, T, EACH, least, most)             \
  VECTOR_OPERATOR(V, T, EACH, +, +=)                           \
  VECTOR_OPERATOR(V, T, EACH, -, -=)                           \
  VECTOR_OPERATOR(V, T, EACH, *, *=)                           \
  BOTH V make_##V(T a) { return {EACH(REPEATED, a)}; }         \
  BOTH V operator-(V a) { return {EACH(OF_ONE, -)}; }          \
  BOTH V least(V a, V b) { return {EACH(OF_TWO, least)}; }     \
  BOTH V most(V a, V b) { return {EACH(OF_TWO, most)}; }       \
  BOTH V clamp(V v, V a, V b) { return most(a, least(v, b)); } \
  BOTH V clamp(V v, T a, T b) { return clamp(v, make_##V(a), make_##V(b)); }

#define VECTOR_GEOMETRY(V, EACH)                             \
  VECTOR_OPERATOR(V, float, EACH, /, /=)                     \
  BOTH V floorf(V a) { return {EACH(OF_ONE, floorf)}; }      \
  BOTH V fracf(V a) { return a - floorf(a); }                \
  BOTH V fabs(V a) { return {EACH(OF_ONE, fabsf)}; }         \
  BOTH V fmodf(V a, V b) { return {EACH(OF_TWO, fmodf)}; }   \
  BOTH V lerp(V a, V b, float t) { return a + t * (b - a); } \
  BOTH float length(V a) { return sqrtf(dot(a, a)); }        \
  BOTH V normalize(V a) { return a * (1.0f / length(a)); }

#define VECTOR_FAMILY(name, T, least, most)                                                  \
  BOTH T clamp(T v, T a, T b) { return most(a, least(v, b)); }                               \
  VECTOR_ARITHMETIC(name##2, T, EACH_2, least, most)                                         \
  VECTOR_ARITHMETIC(name##3, T, EACH_3, least, most)                                         \
  VECTOR_ARITHMETIC(name##4, T, EACH_4, least, most)                                         \
  BOTH T dot(name##2 a, name##2 b) { return a.x * b.x + a.y * b.y; }                         \
  BOTH T dot(name##3 a, name##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }             \
  BOTH T dot(name##4 a, name##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; } \
  BOTH name##2 make_##name##2(name##3 a) { return {a.x, a.y}; }                              \
  BOTH name##3 make_##name##3(name##4 a) { return {a.x, a.y, a.z}; }                         \
  BOTH name##3 make_##name##3(name##2 a, T z = 0) { return {a.x, a.y, z}; }                  \
  BOTH name##4 make_##name##4(name##3 a, T w = 0) { return {a.x, a.y, a.z, w}; }
VECTOR_FAMILY(float, float, fminf, fmaxf)
VECTOR_FAMILY(int, int, min, max)
VECTOR_FAMILY(uint, unsigned, min, max)
VECTOR_GEOMETRY(float2, EACH_2)
VECTOR_GEOMETRY(float3, EACH_3)
VECTOR_GEOMETRY(float4, EACH_4)

#define VECTOR_CONVERSIONS(to, T, from)                                \
  BOTH to##2 make_##to##2(from##2 a) { return {EACH_2(OF_ONE, (T))}; } \
  BOTH to##3 make_##to##3(from##3 a) { return {EACH_3(OF_ONE, (T))}; } \
  BOTH to##4 make_##to##4(from##4 a) { return {EACH_4(OF_ONE, (T))}; }
VECTOR_CONVERSIONS(float, float, int)
VECTOR_CONVERSIONS(float, float, uint)
VECTOR_CONVERSIONS(int, int, float)
VECTOR_CONVERSIONS(int, int, uint)
VECTOR_CONVERSIONS(uint, unsigned, int)

BOTH float lerp(float a, float b, float t) { return a + t * (b - a); }

BOTH float fracf(float a) { return a - floorf(a); }

BOTH float smoothstep(float a, float b, float x) {
  float y = clamp((x - a) / (b - a), 0.0f, 1.0f);
  return y * y * (3.0f - 2.0f * y);
}

BOTH float3 cross(float3 a, float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

BOTH float3 reflect(float3 ray, float3 normal) { return ray - 2.0f * normal * dot(normal, ray); }
