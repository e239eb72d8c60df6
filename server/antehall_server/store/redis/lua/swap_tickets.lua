-- KEYS: the index, then tickets. ARGV: their time to live, then for each ticket its player, what it
-- must hold, its new value and its position, with '' for none.
for n = 2, #KEYS do
  if (redis.call('GET', KEYS[n]) or '') ~= ARGV[4 * n - 5] then return 0 end
end
for n = 2, #KEYS do
  local player, _, value, position = unpack(ARGV, 4 * n - 6, 4 * n - 3)
  if value == '' then
    redis.call('DEL', KEYS[n])
  else
    redis.call('SET', KEYS[n], value, 'EX', ARGV[1])
  end
  if position == '' then
    redis.call('ZREM', KEYS[1], player)
  else
    redis.call('ZADD', KEYS[1], position, player)
  end
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
return 1
