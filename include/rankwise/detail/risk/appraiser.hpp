#pragma once

namespace rankwise::detail::elimination {

struct Optimum {
  double meu = 0;
  bool is_exact = true;
};

}  // namespace rankwise::detail::elimination
