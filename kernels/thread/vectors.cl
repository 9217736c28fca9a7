// Vectors: N consecutive items that one work-item moves with as few wide accesses as possible.

namespace bolt::kernels {

/// The widest access that divides `Bytes`.
template <int Bytes>
auto widest_word() {
  if constexpr (Bytes % 16 == 0) {
    return (uint4)(0);
  } else if constexpr (Bytes % 8 == 0) {
    return (uint2)(0);
  } else {
    return uint(0);
  }
}

template <class T, int N>
union Vector {
  using Word = decltype(widest_word<sizeof(T) * N>());
  static constexpr int word_count = sizeof(T) * N / sizeof(Word);
  T items[N];
  Word words[word_count];
};

/// Large items gain nothing from going through registers as words.
template <class T, int N>
constexpr bool fills_words = sizeof(T) * N % 4 == 0 && sizeof(T) <= 64;

template <int N, class T>
bool starts_vector(global const T* at) {
  if constexpr (fills_words<T, N>) {
    return reinterpret_cast<size_t>(at) % sizeof(typename Vector<T, N>::Word) == 0;
  }
  return true;
}

template <class T, int N>
void load_vector(global const T* from, T (&items)[N]) {
  if constexpr (fills_words<T, N>) {
    using V = Vector<T, N>;
    V vector;
#pragma unroll
    for (int w = 0; w < V::word_count; ++w)
      vector.words[w] = reinterpret_cast<global const typename V::Word*>(from)[w];
#pragma unroll
    for (int k = 0; k < N; ++k) items[k] = vector.items[k];
  } else {
#pragma unroll
    for (int k = 0; k < N; ++k) items[k] = from[k];
  }
}

template <class T, int N>
void store_vector(global T* to, T (&items)[N]) {
  if constexpr (fills_words<T, N>) {
    using V = Vector<T, N>;
    V vector;
#pragma unroll
    for (int k = 0; k < N; ++k) vector.items[k] = items[k];
#pragma unroll
    for (int w = 0; w < V::word_count; ++w)
      reinterpret_cast<global typename V::Word*>(to)[w] = vector.words[w];
  } else {
#pragma unroll
    for (int k = 0; k < N; ++k) to[k] = items[k];
  }
}

}  // namespace bolt::kernels
