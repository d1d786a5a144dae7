// All of this runs on one thread. Only sessions and their compilers run on others, and they reach it by
// posting.
#include "lab/server.hpp"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <list>

#include "lab/compiler.hpp"
#include "lab/opening.hpp"
#include "lab/origins.hpp"
#include "lab/session.hpp"
#include "lab/site.hpp"
#include "world/memory_limit.hpp"

namespace shoal::lab {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using HttpRequest = http::request<http::empty_body>;

// The same port each time, because a browser keeps drafts by address.
constexpr std::uint16_t usual_port = 7462;
constexpr std::uint16_t too_many_tabs = 4000;  // a close code
constexpr int most_connections = 128;
constexpr std::size_t most_unsent = 1024;
constexpr auto most_silence = 30s;

// A page's WebSocket.
class Tab : public std::enable_shared_from_this<Tab> {
public:
    explicit Tab(beast::tcp_stream stream) : socket_(std::move(stream)) {}

    awaitable<void> accept(const HttpRequest& request) {
        beast::get_lowest_layer(socket_).expires_never();
        // Pings find a peer that vanished without closing.
        socket_.set_option(websocket::stream_base::timeout{most_silence, most_silence, true});
        socket_.read_message_max(most_map_bytes);
        socket_.auto_fragment(false);
        co_await socket_.async_accept(request, use_awaitable);
    }

    awaitable<void> turn_away() {
        co_await socket_.async_close(websocket::close_reason(too_many_tabs), use_awaitable);
    }

    awaitable<void> listen() {
        for (beast::error_code error;;) {
            beast::flat_buffer buffer;
            co_await socket_.async_read(buffer, asio::redirect_error(use_awaitable, error));
            if (error) co_return;
            if (socket_.got_text() && buffer.size() > most_message_bytes) {
                co_return co_await socket_.async_close(websocket::close_code::too_big,
                                                       asio::redirect_error(use_awaitable, error));
            }
            hear({static_cast<const char*>(buffer.data().data()), buffer.size()});
        }
    }

    void send(Message message) {
        // Frames wait for their turn, so only a peer that asks and never reads can get this far.
        if (unsent_.size() >= most_unsent || unsent_notice_bytes_ > 4 * most_message_bytes) return hang_up();
        unsent_notice_bytes_ += message.is_frame ? 0 : message.bytes.size();
        unsent_.push_back(std::move(message));
        if (unsent_.size() == 1) write_next();
    }

    void hang_up() { beast::get_lowest_layer(socket_).close(); }

    const std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
    std::shared_ptr<Status> status;

private:
    void hear(std::string_view message) {
        try {
            Request request = socket_.got_text() ? parse_request(message) : parse_map_request(message);
            if (request.is_numbered()) run_ = request.run;
            if (request.kind == Request::Kind::drawn) {
                if (undrawn_frames_ == 0) return;
                --undrawn_frames_;
            }
            mailbox->post(std::move(request));
        } catch (const InputError& refusal) {
            send({problem_notice(run_, ProblemKind::request, refusal)});
        }
    }

    void write_next() {
        const Message& message = unsent_.front();
        undrawn_frames_ += message.is_frame ? 1 : 0;
        unsent_notice_bytes_ -= message.is_frame ? 0 : message.bytes.size();
        socket_.binary(message.is_frame);
        socket_.async_write(asio::buffer(message.bytes),
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                                if (error) return self->hang_up();
                                self->unsent_.pop_front();
                                if (!self->unsent_.empty()) self->write_next();
                            });
    }

    websocket::stream<beast::tcp_stream> socket_;
    std::deque<Message> unsent_;
    std::size_t unsent_notice_bytes_ = 0;
    int undrawn_frames_ = 0;
    std::int64_t run_ = 0;
};

bool is_trusted(const HttpRequest& request, const Origins& origins) {
    const auto origin = request.find(http::field::origin);
    return request.count(http::field::host) == 1 &&
           origins.trust(request[http::field::host], origin == request.end()
                                                         ? std::nullopt
                                                         : std::optional<std::string_view>(origin->value()));
}

http::response<http::string_body> answer_to(const HttpRequest& request, const Origins& origins) {
    http::response<http::string_body> response(http::status::ok, request.version());
    const auto refuse = [&](http::status status, std::string_view why) {
        response.result(status);
        return Page{"text/plain; charset=utf-8", why};
    };
    const Page page = [&] {
        if (!is_trusted(request, origins))
            return refuse(http::status::forbidden,
                          "The lab serves only its own page, at localhost. Behind a proxy, start it with "
                          "--allow-origin and this page's origin.\n");
        if (request.method() != http::verb::get)
            return refuse(http::status::method_not_allowed, "Only GET is served.\n");
        const std::optional<Page> found = page_at(request.target());
        return found ? *found : refuse(http::status::not_found, "There is nothing here.\n");
    }();
    response.set(http::field::content_type, page.type);
    response.set(http::field::cache_control, "no-store");
    response.set("Content-Security-Policy", content_policy);
    response.set("X-Content-Type-Options", "nosniff");
    response.keep_alive(false);
    response.body() = page.content;
    response.prepare_payload();
    return response;
}

class Server {
public:
    explicit Server(const Settings& settings)
        : limits_(settings.limits), origins_(settings.allowed_origins), opening_(settings.model) {
        if (limits_.max_memory == 0) limits_.max_memory = world::default_memory_limit() / most_sessions;
        beast::error_code error = listen_on(settings.port.value_or(usual_port));
        if (error && !settings.port) error = listen_on(0);
        if (error)
            throw InputError(
                fmt::format("cannot listen on port {}: {}", settings.port.value_or(0), error.message()));
    }

    ~Server() {
        for (const auto& tab : tabs_) tab->mailbox->close();
        session_threads_.join();
    }

    [[nodiscard]] int port() const { return acceptor_.local_endpoint().port(); }

    void run(const std::atomic<bool>& stop) {
        asio::co_spawn(events_, accept_all(), asio::detached);
        while (!stop) {
            events_.run_for(100ms);
            const bool was_saved = opening_.refresh();
            for (const auto& tab : tabs_) {
                tab->mailbox->hurry();
                tab->status->watch();
                if (was_saved) tab->send({file_notice(opening_.entry().source)});
            }
        }
    }

private:
    beast::error_code listen_on(std::uint16_t port) {
        try {
            acceptor_ = tcp::acceptor(events_, {asio::ip::address_v4::loopback(), port});
            return {};
        } catch (const beast::system_error& refusal) {
            return refusal.code();
        }
    }

    awaitable<void> accept_all() {
        for (beast::error_code error;;) {
            tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
            if (error || connections_ >= most_connections) continue;
            ++connections_;
            // Whatever goes wrong with a connection ends that one alone.
            asio::co_spawn(events_, talk_to(beast::tcp_stream(std::move(socket))),
                           [this](const std::exception_ptr&) { --connections_; });
        }
    }

    awaitable<void> talk_to(beast::tcp_stream stream) {
        stream.socket().set_option(tcp::no_delay(true));
        stream.expires_after(most_silence);
        beast::flat_buffer buffer;
        http::request_parser<http::empty_body> parser;
        parser.header_limit(65536);  // other local servers' cookies come along
        co_await http::async_read(stream, buffer, parser, use_awaitable);
        const HttpRequest& request = parser.get();
        if (!websocket::is_upgrade(request) || request.target() != "/engine" ||
            !is_trusted(request, origins_)) {
            const auto response = answer_to(request, origins_);
            co_await http::async_write(stream, response, use_awaitable);
            co_return;
        }
        const auto tab = std::make_shared<Tab>(std::move(stream));
        co_await tab->accept(request);
        if (tabs_.size() >= most_sessions) co_return co_await tab->turn_away();
        const auto place = tabs_.insert(tabs_.end(), tab);
        start_session(tab);
        co_await tab->listen();
        tab->mailbox->close();
        tabs_.erase(place);
    }

    void start_session(const std::shared_ptr<Tab>& tab) {
        const Send send = [this, weak = std::weak_ptr(tab)](Message message) {
            asio::post(events_, [weak, sent = std::move(message)]() mutable {
                if (const auto living = weak.lock()) living->send(std::move(sent));
            });
        };
        tab->status = std::make_shared<Status>(send);
        asio::post(session_threads_,
                   [mailbox = tab->mailbox, status = tab->status, limits = limits_, send,
                    opening = opening_.entry()] { Session(*mailbox, *status, limits, send).serve(opening); });
        asio::post(session_threads_, [mailbox = tab->mailbox, send] {
            while (compile_next_load(*mailbox, send)) {
            }
        });
    }

    RunOptions limits_;
    Origins origins_;
    Opening opening_;
    int connections_ = 0;
    asio::io_context events_{1};
    tcp::acceptor acceptor_{events_};
    std::list<std::shared_ptr<Tab>> tabs_;
    asio::thread_pool session_threads_{2 * most_sessions};  // each has its compiler
};

}  // namespace

void serve(const Settings& settings, const std::atomic<bool>& stop,
           const std::function<void(int)>& on_ready) {
    Server server(settings);
    on_ready(server.port());
    server.run(stop);
}

}  // namespace shoal::lab
