// The PostgreSQL driver: transactions over sessions that come and go.
#pragma once

#include <chrono>
#include <memory>

#include "server/store/postgres/job_pipeline.hpp"
#include "server/store/postgres/tenancy.hpp"
#include "server/store/sql/connection.hpp"
#include "server/store/sql/migrations.hpp"

namespace tilerace::store {

// Inside a transaction, statements are sent ahead, and jobs share their waits. If one fails, a
// later call throws records::RunAgain, and every statement is waited for until the next commit, so
// that the second time the fault is thrown where it arises.
//
// Outside a transaction, each statement is one of its own, and may have taken effect though it
// threw records::StoreFailure.
class PostgresConnection final : public Connection {
 public:
  // Each silence doubles the patience, up to this, so that a slow statement gets through in the
  // end.
  static constexpr std::chrono::seconds longest_max_silence{80};
  // After a wait in vain, calls fail at once for as long as it took, or for this long at most, so
  // that a queue of jobs does not wait once for each.
  static constexpr std::chrono::seconds max_rest{1};

  PostgresConnection(std::string url, Tenancy tenancy, const MigrationNotice& notice);

  void begin() override;
  void commit() override;
  void rollback() noexcept override;
  void run(std::string_view sql, std::span<const Value> parameters,
           const RowVisitor& visit) override;
  void run_script(const std::string& sql) override;
  void run_later(std::string_view sql, std::span<const Value> parameters,
                 const RowVisitor& visit) override;
  void run_jobs(std::span<const records::Scope* const> scopes, const Steps& job) override;
  void run_together(std::size_t count, const Steps& step) override;
  bool is_shared() const override { return tenant_.tenancy() == Tenancy::cluster; }
  Dialect dialect() const override;
  int format() override;
  void set_format(int format) override;

  // Of the present session.
  std::uint64_t round_trips() const { return session_.round_trips(); }

 private:
  using Clock = std::chrono::steady_clock;

  template <class Work>
  void in_session(Work work);
  bool sends_ahead() const { return in_transaction_ && !careful_; }
  void reconnect_if_lost();
  void rest(const std::string& failure, Clock::duration waited);
  void settle_lost_commit(const std::string& failure);

  std::string url_;
  PostgresTenant tenant_;
  PostgresSession session_;
  JobPipeline pipeline_{session_};
  bool in_transaction_ = false;
  bool careful_ = false;
  std::chrono::seconds max_silence_ = PostgresSession::default_max_silence;

  std::string failure_;
  Clock::time_point resting_until_;

  std::int64_t receipt_ = 0;  // the number of the latest commit
  // Where the next session is to say whether that commit was stored, if its answer was lost.
  std::shared_ptr<bool> verdict_;
};

}  // namespace tilerace::store
