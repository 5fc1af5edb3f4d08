// Calls a C++ function entry once a request, as protocol.rs describes.
//
// This is included after the entry, which so gets no header for free. The entry's macros are in
// force here, and are why no name is short.

#if __cplusplus < 202002L
#error "a function needs C++20 or later"
#endif

#include "golfcheck_answer.hpp"
#include "golfcheck_arguments.hpp"

namespace golfcheck {

// The text after the entry defines this, as a call of `serve`.
void start();

inline std::string receive(std::FILE *requests) {
  unsigned char length[4];
  if (std::fread(length, 1, sizeof length, requests) < sizeof length) std::_Exit(0);
  // The top bit is a flag.
  std::string request(length[0] | length[1] << 8 | length[2] << 16 | (length[3] & 0x7f) << 24, 0);
  if (std::fread(request.data(), 1, request.size(), requests) < request.size()) std::_Exit(1);
  return request;
}

struct Setup {
  std::string fields;

  std::string marker() const { return fields.substr(0, fields.find('\xff')); }

  std::string operator[](const std::string &name) const {
    auto start = fields.find('\xff' + name + '=') + name.size() + 2;
    return fields.substr(start, fields.find('\xff', start) - start);
  }
};

// Makes the calls of a chain. Each link is a function type with that call's parameters.
template <class Link, class... Later> struct Chain;

template <class... Parameters, class... Later> struct Chain<void(Parameters...), Later...> {
  // `changed` is the number of the argument that is the answer, or negative if none is.
  static void call(auto &&function, const Node *calls, long changed, Reply &reply) {
    std::tuple<std::remove_cvref_t<Parameters>...> arguments{};
    decode(*calls, arguments);
    if constexpr (sizeof...(Later) > 0) {
      auto next = function(arguments);
      auto applied = [&](auto &later) -> decltype(auto) { return std::apply(next, later); };
      Chain<Later...>::call(applied, calls + 1, changed - long(sizeof...(Parameters)), reply);
    } else if constexpr (std::is_void_v<decltype(function(arguments))>) {
      function(arguments);
    } else {
      reply.replace(function(arguments));
    }
    auto offer = [&](auto &argument) { changed-- == 0 ? reply.replace(argument) : void(); };
    std::apply([&](auto &...each) { (offer(each), ...); }, arguments);
  }
};

inline void send(const std::string &marker, const std::string &reply) {
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
  std::cout.flush();
  std::clog.flush();
#endif
  std::string framed = marker;
  for (int shift = 0; shift < 32; shift += 8) framed += char(reply.size() >> shift);
  framed += reply;
  std::fflush(nullptr);
  // A stream that has had wide characters would refuse these bytes.
  static std::FILE *const output = fdopen(1, "wb"), *const errors = fdopen(2, "wb");
  std::fputs(marker.c_str(), errors);
  std::fflush(errors);
  std::fwrite(framed.data(), 1, framed.size(), output);
  std::fflush(output);
}

// `function` takes the arguments of the first call as a tuple.
template <class... Links> void serve(auto function) {
  std::FILE *requests = fdopen(3, "rb");
  const Setup setup{receive(requests)};
  const std::string marker = setup.marker();
  const long changed = setup["answer"] == "argument" ? std::stol(setup["argument"]) : -1;
  const Reply blank{"null", std::stoul(setup["limit"]), setup["truth"] == "true"};
  for (;;) {
    const std::string text = receive(requests);
    const char *rest = text.c_str();
    const Node request = parse(rest);
    Reply reply = blank;
    if (request.items[0].kind == 'i') reply.terms = std::stol(request.items[0].text);
    Chain<Links...>::call(function, request.items[1].items.data(), changed, reply);
    send(marker, reply.text);
    release_arrays();
  }
}

}  // namespace golfcheck

int main() { golfcheck::start(); }
