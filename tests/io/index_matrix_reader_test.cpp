#include "rankwise/io/index_matrix_reader.hpp"

#include "rankwise/io/labelled_table.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::io_index_matrix_reader {

PairwiseWinning pwi(const std::string& text) { return io::read_pairwise_winning({text, "m.csv"}).indices; }
RankAcceptability rai(const std::string& text) {
  return io::read_rank_acceptability({text, "m.csv"}).indices;
}

TEST_CASE("Published matrices of PWI read like a clean one", "[io]") {
  const RowMatrix expected{{0, 0.67, 1}, {0.34, 0, 0.125}, {0, 0.875, 0}};
  for (const char* text : {",A,B,C\nA,0,0.67,1\nB,0.34,0,0.125\nC,0,0.875,0\n",
                           "Table 4\n\n,A,B,C\nA,,.67,1.000\nB,.34,,.125\nC,0,.875,\n",
                           "x;A;B;C\nA;–;0,67;1,000\nB;0,34;—;0,125\nC;0;0,875;--\n",
                           "x\tA\tB\tC\nA\t-\t67\t100\nB\t34\tNA\t12.500\nC\t0\t87.5\tX\n",
                           "x,A,B,C\nA,50%,67%,100 %\nB,34%,50%,12.5%\nC,0,87.5%,50%\n",
                           "x,c,a,B\nA,1,1,0.67\nB,0.125,0.34,1\nC,1,0,0.875\n"}) {
    CAPTURE(text);
    CHECK(pwi(text).alternatives == Labels{"A", "B", "C"});
    CHECK(distance(pwi(text).probabilities, expected) < 1e-15);
  }
}

TEST_CASE("Published matrices of RAI read like a clean one", "[io]") {
  const RowMatrix expected{{0.01, 0.99}, {1, 0}};
  for (const char* text : {"x,1,2\nA,0.01,0.99\nB,1,0\n", ",0,1\nA,1,99\nB,100,0\n",
                           "x;Rank 2;Rank 1\nA;99%;1%\nB;0%;100%\n", "Ranks\nx,1st,2nd\nA,0.01,0.99\nB,1,0\n",
                           "x,b1,b2\nA,0.01,0.99\nB,1,0\n", "x,1.00,2E+00\nA,0.01,0.99\nB,1,0\n"}) {
    CAPTURE(text);
    CHECK(distance(rai(text).probabilities, expected) < 1e-15);
  }
}

TEST_CASE("A written matrix reads back with its names and digits", "[io]") {
  const Labels names{"=1+1", "-5 dB", "'s Gravenhage", "a, \"b\""};
  const auto cell = [](Index a, Index b) { return a == b ? 0 : 1 / static_cast<double>(3 + a + 7 * b); };
  const ScratchFolder folder;
  io::write_csv(folder.path(), {{"pwi", "alternative", names, names, cell}});
  const PairwiseWinning read = io::read_pairwise_winning(io::read_grid(folder.path() / "pwi.csv")).indices;
  CHECK(read.alternatives == names);
  CHECK(distance(read.probabilities, Matrix::NullaryExpr(4, 4, cell)) == 0);
  CHECK(io::in_order_of({names[3], names[0], names[1], names[2]}, read)(0, 1) == cell(3, 0));
}

TEST_CASE("Counts of wins are never taken for percent", "[io]") {
  const std::string counts = "t,A,B,C\nA,-,9,8\nB,3,-,10\nC,4,2,-\n";
  CHECK_THROWS_WITH(pwi(counts),
                    mentions("m.csv:2: column 'B'") && mentions("adds up to 12") && mentions("--counts"));
  const auto file = io::read_pairwise_winning({counts, "m.csv"}, io::IndexUnit::counts);
  CHECK(distance(file.indices.probabilities, RowMatrix{{0, 9, 8}, {3, 0, 10}, {4, 2, 0}} / 12) < 1e-15);
  CHECK_THAT(describe(file), mentions("as counts"));
  CHECK(io::read_pairwise_winning({counts, "m.csv"}, io::IndexUnit::percent).indices(0, 1) == 0.09);

  const std::string ranks = "x,1,2\nA,30,10\nB,10,30\n";
  CHECK_THROWS_WITH(rai(ranks), mentions("row adds up to 40") && mentions("--counts"));
  CHECK(io::read_rank_acceptability({ranks, "m.csv"}, io::IndexUnit::counts).indices(0, 0) == 0.75);

  const auto counted = [](const std::string& text) {
    return io::read_pairwise_winning({text, "m.csv"}, io::IndexUnit::counts);
  };
  CHECK_THROWS_WITH(counted(";A;B\nA;0;1,200\nB;800;0\n"), mentions("may be 1200 or 1.2"));
  CHECK_THROWS_WITH(counted(",A,B\nA,0,60%\nB,40%,0\n"), mentions("not a count"));
  CHECK_THROWS_WITH(counted(",A,B\nA,0,-1\nB,-3,0\n"), mentions("not a count"));
}

TEST_CASE("A pair that was never compared is unknown, and one that always ties is not", "[io]") {
  using Pairs = List<std::pair<Index, Index>>;
  const std::string zeros = ",A,B,C\nA,0,1,0\nB,0,0,1\nC,0,0,0\n";
  CHECK(pwi(zeros).unknown_pairs.empty());
  const auto counted = io::read_pairwise_winning({zeros, "m.csv"}, io::IndexUnit::counts);
  CHECK(counted.indices.unknown_pairs == Pairs{{0, 2}});
  CHECK_THAT(describe(counted), mentions("never compared: A with C"));
  const PairwiseWinning blank = pwi(",A,B,C\nA,,0.9,\nB,0.1,,0.8\nC,-,0.2,\n");
  CHECK(blank.unknown_pairs == Pairs{{0, 2}});
  CHECK(io::in_order_of({"B", "C", "A"}, blank).unknown_pairs == Pairs{{2, 1}});
}

TEST_CASE("A bad matrix of indices is refused with its cell named", "[io]") {
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,1.5\nB,0.2,0\n"), mentions("m.csv:2: column 'B'") && mentions("0 and 1"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,120\nB,5,0\n"), mentions("row of 'A'") && mentions("100%"));
  CHECK_THROWS_WITH(pwi(",A,B,C\nA,0,0.5,55\nB,0.5,0,0.5\nC,0.45,0.5,0\n"), mentions("'55'"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,0.5\nB,-0.2,0\n"), mentions("m.csv:3: column 'A'"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,0.6\nB,0.6,0\n"), mentions("m.csv: ") && mentions("'A' beats 'B'"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0.3,0.6\nB,0.4,0\n"), mentions("'A' beats 'A'"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,0.6\nB,,0\n"), mentions("m.csv:3") && mentions("empty"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,-\nB,1,0\n"), mentions("not a probability"));
  CHECK_THROWS_WITH(pwi(",A,B\nA,0,60%\nB,0.4,0\n"), mentions("percent sign"));
  CHECK_THROWS_WITH(pwi(",A,B,C\nA,0,1,1\nB,0,0,1\n"), mentions("not square"));
  CHECK_THROWS_WITH(pwi(",A,a\nA,0,1\nB,0,0\n"), mentions("repeats"));
  CHECK_THROWS_WITH(pwi(",1,2\nA,0,1\nB,1,0\n"), mentions("matrix of RAI"));
  CHECK_THROWS_WITH(rai(",a1,a2\na1,0,1\na2,0,0\n"), mentions("matrix of PWI"));
  CHECK_THROWS_WITH(rai(",a1,a2\n1,0,1\n2,1,0\n"), mentions("transpose"));
  CHECK_THROWS_WITH(rai(",1,3\nA,0,1\nB,1,0\n"), mentions("'3' is not a rank"));
  CHECK_THROWS_WITH(rai(",1,2\nA,0,1\nA,1,0\n"), mentions("duplicate"));
}

}  // namespace rankwise::test::io_index_matrix_reader
