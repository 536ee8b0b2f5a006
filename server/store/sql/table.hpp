// Lists a record's stored fields once, and derives from that list the SQL that reads and writes
// them.
//
//   const auto days = table<DayRecord>("days", [](auto& column, auto& day) {
//     column("day", day.number, {.key = true});
//     column("seed", day.seed);
//   });
//
//   days.save(connection, record);
//   query(days.select("WHERE day = $1"), number).one(days);
#pragma once

#include <forward_list>
#include <string>
#include <vector>

#include "server/store/sql/packing.hpp"
#include "server/store/sql/query.hpp"

namespace tilerace::store {

struct ColumnOptions {
  enum class Written : std::uint8_t { always, on_insert, never };

  bool key = false;
  Written written = Written::always;
  std::string_view read_as;  // an expression to select in place of the column
};

// A field that is kept as bytes, by the pack() and unpack() that packing.hpp has for its type.
template <class Field>
struct Packed {
  Field& field;
};
template <class Field>
Packed(Field&) -> Packed<Field>;

// The size of a board. Its column must come before the board's own.
template <class Field>
struct SizeOf {
  Field& board;
};
template <class Field>
SizeOf(Field&) -> SizeOf<Field>;

// A column that is worked out from other fields, and so is written but not read back. It takes
// a function, which a read does not call.
template <class Function>
struct Derived {
  Function work_out;
};
template <class Function>
Derived(Function) -> Derived<Function>;

template <class Field>
inline constexpr bool is_derived = false;
template <class Function>
inline constexpr bool is_derived<Derived<Function>> = true;

// A column whose value the database works out when the row is added, and which is not read back.
// The expression may use the parameters of the other columns.
struct Computed {
  std::string_view expression;
};

// The statements for a list of columns.
class TableSql {
 public:
  explicit TableSql(std::string_view table) : table_(table) {}

  void add(std::string_view column, const ColumnOptions& options, bool is_read);
  void add(std::string_view column, Computed value);

  // `rest` follows "FROM table": any joins, and then the conditions.
  std::string select(std::string_view rest) const;
  // In these, the parameters are the columns that are written, in their order.
  std::string insert(std::string_view rest) const;
  std::string upsert() const;

 private:
  std::string_view table_;
  std::string selected_;
  std::string inserted_;
  std::string parameters_;
  std::string keys_;
  std::string assignments_;
  int parameter_count_ = 0;
};

// The parameters for writing one record. They borrow from it.
class ColumnValues {
 public:
  void operator()(std::string_view /*name*/, const auto& field, const ColumnOptions& options = {}) {
    if (options.written != ColumnOptions::Written::never) add(field);
  }

  void add(Computed /*by the database*/) {}
  void add(const auto& field) { values_.push_back(to_value(field)); }
  void add(std::string&& text) {
    values_.emplace_back(std::string_view{owned_.emplace_front(std::move(text))});
  }
  void add(Size size) { add(spell(size)); }
  template <class Function>
  void add(const Derived<Function>& field) {
    add(field.work_out());
  }
  template <class Field>
  void add(const Packed<Field>& packed) {
    values_.emplace_back(Blob{owned_.emplace_front(pack(packed.field))});
  }
  void add(SizeOf<const Board> size) { add(size.board.size()); }

  std::span<const Value> values() const { return values_; }

 private:
  std::vector<Value> values_;
  std::forward_list<std::string> owned_;
};

class ColumnReader {
 public:
  explicit ColumnReader(const Row& row) : row_(row) {}

  template <class Field>
  void operator()(std::string_view /*name*/, Field& field, const ColumnOptions& /*options*/ = {}) {
    field = from_column<Field>(row_, next_++);
  }
  template <class Function>
  void operator()(std::string_view /*name*/, const Derived<Function>& /*field*/,
                  const ColumnOptions& /*options*/ = {}) {}
  template <class Field>
  void operator()(std::string_view /*name*/, const Packed<Field>& packed) {
    unpack(row_.bytes(next_++), packed.field);
  }
  void operator()(std::string_view /*name*/, Computed /*value*/) {}
  void operator()(std::string_view /*name*/, SizeOf<Board> size) {
    size.board = Board{from_column<Size>(row_, next_++)};
  }

 private:
  const Row& row_;
  int next_ = 0;
};

template <class Record, class Columns>
class Table : public TableSql {
 public:
  Table(std::string_view name, Columns columns) : TableSql(name), columns_(columns) {
    auto describe = [this]<class Field>(std::string_view column,
                                        [[maybe_unused]] const Field& field,
                                        const ColumnOptions& options = {}) {
      if constexpr (std::is_same_v<Field, Computed>) {
        this->add(column, field);
      } else {
        this->add(column, options, !is_derived<Field>);
      }
    };
    const Record blank{};
    columns_(describe, blank);
    upsert_ = upsert();
  }

  // Reads a row of select().
  Record operator()(const Row& row) const {
    Record record{};
    ColumnReader reader{row};
    columns_(reader, record);
    return record;
  }

  ColumnValues values_of(const Record& record) const {
    ColumnValues values;
    columns_(values, record);
    return values;
  }

  // Adds the record, or replaces the one with the same key.
  void save(Connection& connection, const Record& record) const {
    connection.run(upsert_, values_of(record).values(), {});
  }

 private:
  Columns columns_;
  std::string upsert_;
};

template <class Record, class Columns>
Table<Record, Columns> table(std::string_view name, Columns columns) {
  return {name, columns};
}

}  // namespace tilerace::store
