// Shoal is built for any processor of its kind, so a hot loop asks for wider vectors as it runs.
#pragma once

namespace shoal {

#if defined(__x86_64__)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const Work& work) {
    work();
}

template <class Work>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq"), gnu::flatten]] void with_avx512(const Work& work) {
    work();
}
#endif

// What `work` calls gets the wider vectors only if it is always inlined. Each lane rounds as a scalar would,
// so the results are the same either way.
template <class Work>
void on_wide_vectors(const Work& work) {
#if defined(__x86_64__)
    // The first processors with AVX-512 slow their clocks for it, and they are the ones that lack VBMI2.
    if (__builtin_cpu_supports("avx512vbmi2")) return with_avx512(work);
    if (__builtin_cpu_supports("avx2")) return with_avx2(work);
#endif
    work();
}

}  // namespace shoal
